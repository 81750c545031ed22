"""Sheets and handouts, as print-ready HTML, Markdown or a Foundry journal entry."""
