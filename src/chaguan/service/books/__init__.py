"""The Markdown in `chaguan/books`, made into what a page shows. docs/books.md has its notation."""
