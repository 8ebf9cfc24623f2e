/**
 * Nothing may be fetched from another origin. The page carries this in a meta element, which does not reach its
 * workers, so a server should send it as a header too.
 */
export const CONTENT_SECURITY_POLICY = [
  "default-src 'none'",
  "script-src 'self'",
  "worker-src 'self'",
  // The service worker fetches the site's own files.
  "connect-src 'self'",
  // Monaco colours its text with inline styles.
  "style-src 'self' 'unsafe-inline'",
  "font-src 'self'",
  "img-src 'self' data: blob:",
  "base-uri 'none'",
  "form-action 'none'",
].join("; ");
