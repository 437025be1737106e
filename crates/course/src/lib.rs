//! A Rookery course on disk: problems, tests, submissions, archives and packages.
