"""Stanford CoreNLP without a Java set-up: its tagger, parser and coreference resolvers."""
