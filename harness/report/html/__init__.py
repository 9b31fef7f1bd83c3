"""Render report.html: one offline file with scores, changed links, errors and their passages."""
