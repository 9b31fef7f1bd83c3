"""Coreference in the MISC column of CoNLL-U: `Entity=` brackets and stanza's `coref_chains=`."""
