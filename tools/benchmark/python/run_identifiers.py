"""Labels tokens with Lingua and CLD2.

Reads {"languages": [two codes], "sentences": [[tokens]]} as JSON, and prints each way's labels.
A token gets the second language where the identifier finds that one, and otherwise the first.
Lingua lacks many small languages: it then chooses among all that it has in Latin script.
"""

import json
import sys
from collections.abc import Callable

import pycld2  # type: ignore[import-not-found,import-untyped,unused-ignore]
from lingua import Language, LanguageDetectorBuilder  # type: ignore[import-not-found,unused-ignore]

# Whether each token is in the second language.
Identifier = Callable[[list[str]], list[bool]]


def lingua_identifiers(first: str, second: str) -> dict[str, Identifier]:
    known = {language.iso_code_639_1.name.lower(): language for language in Language.all()}
    if first in known:
        detector = LanguageDetectorBuilder.from_languages(known[first], known[second]).build()
    else:
        detector = LanguageDetectorBuilder.from_all_languages_with_latin_script().build()

    def by_sections(tokens: list[str]) -> list[bool]:
        sections = detector.detect_multiple_languages_of(" ".join(tokens))
        wanted = [section for section in sections if section.language == known[second]]
        starts = [sum(len(token) + 1 for token in tokens[:at]) for at in range(len(tokens))]
        return [any(s.start_index <= start < s.end_index for s in wanted) for start in starts]

    def by_words(tokens: list[str]) -> list[bool]:
        return [detector.detect_language_of(token) == known[second] for token in tokens]

    def by_confidence(tokens: list[str]) -> list[bool]:
        ranked = (detector.compute_language_confidence_values(token)[:5] for token in tokens)
        return [any(v.language == known[second] and v.value > 0 for v in top) for top in ranked]

    return {
        "Lingua, mixed-text mode": by_sections,
        "Lingua, word by word": by_words,
        "Lingua, among a word's best five": by_confidence,
    }


def cld2_identifiers(first: str, second: str) -> dict[str, Identifier]:
    def is_second(text: str) -> bool:
        found = pycld2.detect(text, bestEffort=True, hintLanguageHTTPHeaders=f"{first},{second}")
        return bool(found[2][0][1] == second)

    return {"CLD2, word by word, told both languages": lambda tokens: [*map(is_second, tokens)]}


def main() -> None:
    job = json.load(sys.stdin)
    first, second = job["languages"]
    identifiers = lingua_identifiers(first, second) | cld2_identifiers(first, second)
    labels = {
        name: [[second if found else first for found in identify(s)] for s in job["sentences"]]
        for name, identify in identifiers.items()
    }
    json.dump(labels, sys.stdout)


if __name__ == "__main__":
    main()
