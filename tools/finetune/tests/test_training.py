import itertools
import json

import pytest
import torch
from tiny import GLOSSED, WINDOW, finetune

from glosskit_finetune import classifier_export, pipeline, training
from glosskit_finetune.base import QuickDropout
from glosskit_finetune.cli import parse_job
from glosskit_finetune.dataset import NO_LABEL
from glosskit_finetune.heads import CrfHead


@pytest.fixture
def train(base, tmp_path):
    def run(name, *options):
        settings = ["--steps", "6", "--checkpoints", "3", "--batch-size", "3", *WINDOW]
        finetune("gloss", GLOSSED, base("xlmr"), tmp_path / name, *settings, *options)
        return training.load(tmp_path / f"{name}.training/train.pt")

    return run


@pytest.fixture
def no_export(monkeypatch):
    monkeypatch.setattr(pipeline, "export_model", lambda *_: None)


def test_a_resumed_run_equals_an_unbroken_one(train, no_export, monkeypatch, capsys):
    def save_and_stop(*arguments, save=training.save):
        save(*arguments)
        raise KeyboardInterrupt

    unbroken = train("unbroken")
    with monkeypatch.context() as patch, pytest.raises(SystemExit, match="resumes"):
        patch.setattr(training, "save", save_and_stop)
        train("broken")
    with pytest.raises(SystemExit, match="differs in: seed"):
        train("broken", "--seed", "5")
    capsys.readouterr()
    torch.testing.assert_close(train("broken")["weights"], unbroken["weights"], rtol=0, atol=0)
    assert "step 2 of" not in capsys.readouterr().err


def test_the_best_dev_model_is_kept(train, no_export, monkeypatch):
    scores, snapshots = iter([0.2, 0.9, 0.5]), []

    def score(model, _batches):
        snapshots.append(model.heads[0].weight.clone())
        return {"gloss": next(scores)}

    monkeypatch.setattr(pipeline.Classifier, "scores", score)
    result = train("model", "--preset", "he2023")
    assert result["record"]["bestStep"] == 4
    assert torch.equal(result["weights"]["heads.0.weight"], snapshots[1])


def test_a_graph_that_disagrees_with_pytorch_is_not_kept(train, tmp_path, monkeypatch):
    def write_then_drift(module, *arguments, write=classifier_export.write_graph):
        write(module, *arguments)
        module.model.heads[0].bias[0] += 1

    monkeypatch.setattr(classifier_export, "write_graph", write_then_drift)
    with pytest.raises(SystemExit, match="differ from PyTorch's"):
        train("model")
    assert [path.name for path in tmp_path.iterdir()] == ["model.training"]


@pytest.mark.parametrize("folder", ["model", "model.training"])
def test_a_folder_with_other_files_is_left_alone(train, tmp_path, folder):
    notes = tmp_path / folder / "dataset.json"
    notes.parent.mkdir()
    notes.write_text('"mine"')
    with pytest.raises(SystemExit, match="Choose another|choose another"):
        train("model")
    assert json.loads(notes.read_text()) == "mine"


def test_an_option_overrides_the_preset():
    job = parse_job(
        ["byt5", "a.txt", "-o", "m", "--preset", "he2023", "--epochs", "2", "--dev", "b"]
    )
    assert (job.settings.optimizer, job.settings.accumulate) == ("adafactor", 8)
    assert job.settings.epochs == 2
    assert job.encode_arguments == ("a.txt", "--dev", "b")


def test_the_crf_agrees_with_enumeration():
    torch.manual_seed(0)
    follows = [[True, True, False], [True, True, True], [True, True, True]]
    head = CrfHead(1, ["O", "B-x", "I-x"], follows)
    torch.nn.init.normal_(head.learnt_transitions)
    scores = torch.randn(1, 5, 3)
    totals = {
        path: scores[0, range(4), path].sum() + head.transitions()[path[:-1], path[1:]].sum()
        for path in itertools.product(range(3), repeat=4)
    }
    agreeing = [total for path, total in totals.items() if (path[0], *path[2:]) == (1, 2, 0)]
    expected = torch.stack(list(totals.values())).logsumexp(0) - torch.stack(agreeing).logsumexp(0)
    gold = torch.tensor([[1, NO_LABEL, 2, 0, NO_LABEL]])
    torch.testing.assert_close(head.loss(scores, gold, torch.arange(5)[None] < 4), expected)
    best = max((path for path in totals if path[0] != 2), key=totals.get)
    assert head.decode(scores[0, :4]) == list(best)


def test_quick_dropout_drops_its_share_and_keeps_the_mean():
    torch.manual_seed(0)
    dropped = QuickDropout(0.1)(torch.ones(301, 333))
    assert (dropped == 0).float().mean() == pytest.approx(0.1, abs=0.005)
    assert dropped.mean() == pytest.approx(1, abs=0.01)
