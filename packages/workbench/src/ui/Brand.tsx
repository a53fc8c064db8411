import type { ReactNode } from 'react';

export function Brand(): ReactNode {
  return (
    <h1 className="brand">
      <svg viewBox="0 0 24 24" aria-hidden="true">
        <rect width="24" height="24" rx="6" />
        <path d="M6 8h12M6 12h4m3 0h5M6 16h2m5 0h3" />
      </svg>
      <span>Glosskit</span>
    </h1>
  );
}
