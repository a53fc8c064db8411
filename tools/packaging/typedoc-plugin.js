import { Converter } from 'typedoc';

/** TypeDoc gives a package's main export an empty name when it has subpaths too, hiding its link. */
export function load(app) {
  app.converter.on(Converter.EVENT_RESOLVE_BEGIN, ({ project }) => {
    for (const module of project.children ?? []) module.name ||= 'index';
  });
}
