export { packModel, unpackModel, type ModelKind } from '@glosskit/core/model-file';
