"""Train the `bert` tagger: fit its candidate filter, then fine-tune an encoder on the candidates."""

from collections.abc import Sequence
from pathlib import Path
from random import Random
from typing import Any

from conll2011.document import Document
from j2n.corpora.training_text import Example, read_written_examples
from j2n.models import fingerprint_adapter
from j2n.models.logistic import Weights
from j2n.models.training_record import TrainingRecord
from j2n.semantics.encoder_names import MINILM_L12, REVISIONS
from j2n.taggers.bert import Context
from j2n.taggers.candidate_filter import CandidateFilter, TagDictionary
from j2n.training.candidate_filter import build_dictionary_fields, fit_filter_weights
from j2n.training.examples import create_grafts, label_documents, swap_adjectives
from j2n.training.excerpts import ExcerptSampler, cut_candidate_excerpt
from j2n.training.regression import fit_calibration

DEFAULT_ENCODER = MINILM_L12

_CONTEXT = Context(11, 8)
_MIN_FILTER_PROBABILITY = 0.05
_MIN_TRAINING_PROBABILITY = 0.02
_UNCALIBRATED_CUTOFF = 2.0
"""Log-odds above zero, because the sample of a treebank has far more hits than running text."""
_CALIBRATION_STEP = 10
"""Every tenth natural example is held out for calibration."""
_FILTER_SWAP_COUNT = 2
_FILTER_GRAFT_COUNT = 400


def train_bert_model(
    documents: Sequence[Document],
    natural: Sequence[Example],
    encoder_name: str,
    *,
    layer_count: int,
    epoch_count: int,
    seed: int,
) -> tuple[dict[str, Any], bytes]:
    """Return the fields of `model.json` and the content of the adapter file."""
    from j2n.models.download import get_encoder_directory
    from j2n.models.torch_encoder import TorchEncoder
    from j2n.training.finetuning import TaggerNetwork

    is_local = Path(encoder_name).is_dir()
    name = str(Path(encoder_name).resolve()) if is_local else encoder_name
    encoder = TorchEncoder(get_encoder_directory(name, REVISIONS.get(name)), layer_count)

    random = Random(seed)
    treebank, written = label_documents(documents), read_written_examples()
    dictionary_fields = build_dictionary_fields(example.sentence for example in treebank)
    dictionary = TagDictionary(**dictionary_fields)
    variants = [swap_adjectives(example, random) for example in written for _ in range(_FILTER_SWAP_COUNT)]
    grafts = create_grafts(treebank, _FILTER_GRAFT_COUNT, random)
    filter_weights = fit_filter_weights(dictionary, [*treebank, *written, *variants, *grafts, *natural])

    loose_filter = CandidateFilter(dictionary, Weights(filter_weights), _MIN_TRAINING_PROBABILITY)
    training, held_out = _split_natural_examples(natural, loose_filter)
    sampler = ExcerptSampler(treebank, written, dictionary, Weights(filter_weights), random)
    epochs = [sampler.sample_epoch(_CONTEXT, training) for _ in range(epoch_count)]
    tags = {tag for epoch in epochs for excerpt in epoch for tag in excerpt.tags}
    network = TaggerNetwork(encoder, tags, seed)
    network.run_epochs(epochs, random)
    if held_out:
        logits = network.compute_logits([cut_candidate_excerpt(example, _CONTEXT) for example in held_out])
        labels = [bool(example.nominal) for example in held_out]
        network.rescale_log_odds(*fit_calibration(logits[:, 0].tolist(), labels))
    else:
        network.rescale_log_odds(1.0, -_UNCALIBRATED_CUTOFF)

    adapter = network.serialize_adapter()
    fields = {
        "encoder": name,
        "revision": None if is_local else encoder.directory.name,
        "layers": encoder.layers,
        "adapter": fingerprint_adapter(adapter),
        "context": _CONTEXT,
        "cutoff": 0.0,
        "threshold": _MIN_FILTER_PROBABILITY,
        "dictionary": dictionary_fields,
        "shortlist": filter_weights,
        **TrainingRecord.from_documents(documents).to_model_fields(),
    }
    return fields, adapter


def _split_natural_examples(
    examples: Sequence[Example], candidate_filter: CandidateFilter
) -> tuple[list[Example], list[Example]]:
    """Return the examples for training and for calibration, without negatives that the encoder never sees."""
    kept = [
        example
        for example in examples
        if example.nominal or example.labelled_token in candidate_filter.select_tokens(example.sentence.words)
    ]
    training = [example for index, example in enumerate(kept) if index % _CALIBRATION_STEP]
    return training, kept[::_CALIBRATION_STEP]
