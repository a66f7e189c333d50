import { StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import { App } from './App.tsx';
import { firstPageReady } from './first-page.ts';
import './shell/theme.ts';
import './app.css';

const root = document.getElementById('root');
if (root) {
  void firstPageReady().then(() =>
    createRoot(root).render(
      <StrictMode>
        <App />
      </StrictMode>,
    ),
  );
}
