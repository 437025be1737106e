//! Rookery's reports: terminal text, JSON, CSV, JUnit, Markdown and HTML.
