import logging
import socket

import numpy as np
import pytest
import torch
from huggingface_hub import constants

from conll2011.errors import UserError
from j2n.models.download import get_encoder_directory
from j2n.models.encoder import Encoder
from j2n.models.torch_encoder import select_device
from j2n.semantics.encoder_names import REVISIONS
from j2n.training.bert import DEFAULT_ENCODER


@pytest.fixture(scope="module")
def encoder():
    return Encoder(get_encoder_directory(DEFAULT_ENCODER, REVISIONS[DEFAULT_ENCODER]), layers=1)


def test_every_word_gets_a_vector_independent_of_its_batch(encoder):
    unusual_words = ["[PAD]", "​", "", "x" * 5000, "a/b/c/d/e/f/g/h/i"]
    sentences = [["the", "poor"], [], unusual_words, ["word"] * 1300]
    vectors = encoder.compute_word_vectors(sentences)
    assert [tuple(tensor.shape) for tensor in vectors] == [(len(words), encoder.width) for words in sentences]
    (unbatched,) = encoder.compute_word_vectors([["the", "poor"]])
    np.testing.assert_allclose(unbatched, vectors[0], atol=1e-4)


def test_a_long_sentence_keeps_its_words_in_order(encoder):
    words = ["cat", "of", "seven"] * 300
    (vectors,) = encoder.compute_word_vectors([words])
    nearest = np.linalg.norm(vectors[:, None] - vectors[None, 3:6], axis=-1).argmin(axis=1)
    assert nearest.tolist() == [0, 1, 2] * 300


@pytest.fixture
def blocked_lookups(monkeypatch):
    """Make every name lookup fail, and return the list of requested hosts."""
    requested_hosts = []

    def fail_lookup(host, *_, **__):
        requested_hosts.append(host)
        raise socket.gaierror("no network")

    monkeypatch.setattr(socket, "getaddrinfo", fail_lookup)
    return requested_hosts


def test_a_cached_encoder_loads_quietly_without_the_network(
    encoder, blocked_lookups, capfd, caplog, monkeypatch
):
    monkeypatch.setattr(logging.getLogger("transformers"), "propagate", True)
    Encoder(get_encoder_directory(DEFAULT_ENCODER, REVISIONS[DEFAULT_ENCODER]), layers=1)
    assert (blocked_lookups, capfd.readouterr().err, caplog.text) == ([], "", "")


@pytest.mark.parametrize("offline", [True, False])
def test_missing_network_and_cache_fail_without_retries(blocked_lookups, monkeypatch, tmp_path, offline):
    monkeypatch.setattr(constants, "HF_HUB_CACHE", str(tmp_path))
    monkeypatch.setattr(constants, "HF_HUB_OFFLINE", offline)
    with pytest.raises(UserError, match="is not in the Hugging Face cache and could not be downloaded"):
        get_encoder_directory(DEFAULT_ENCODER, REVISIONS[DEFAULT_ENCODER])
    assert len(blocked_lookups) == (0 if offline else 1)


def test_interrupted_download_is_a_user_error(monkeypatch, tmp_path):
    class ClientError(Exception):
        """Like those of the hub's HTTP client, it is no OSError."""

    def fail_download(name, *, local_files_only=False, **_):
        if local_files_only:
            return tmp_path
        raise ClientError

    monkeypatch.setattr(constants, "HF_HUB_CACHE", str(tmp_path))
    monkeypatch.setattr("huggingface_hub.get_hf_file_metadata", lambda *_, **__: None)
    monkeypatch.setattr("huggingface_hub.snapshot_download", fail_download)
    with pytest.raises(UserError, match=r"could not be downloaded.*\(ClientError\)"):
        get_encoder_directory(DEFAULT_ENCODER, REVISIONS[DEFAULT_ENCODER])


def test_cached_encoder_with_only_vocab_txt_loads_offline(encoder, blocked_lookups, monkeypatch, tmp_path):
    revision = "0" * 40
    snapshot = tmp_path / "models--own--encoder" / "snapshots" / revision
    snapshot.mkdir(parents=True)
    for name in ("config.json", "model.safetensors", "vocab.txt"):
        (snapshot / name).symlink_to(encoder.directory / name)
    monkeypatch.setattr(constants, "HF_HUB_CACHE", str(tmp_path))
    directory = get_encoder_directory("own/encoder", revision)
    (actual,), (expected,) = (
        model.compute_word_vectors([["the", "poor"]]) for model in (Encoder(directory, layers=1), encoder)
    )
    assert np.array_equal(actual, expected)
    assert blocked_lookups == []


@pytest.mark.parametrize("is_available", [True, False])
def test_device_selection_with_the_api_of_torch_2_6(monkeypatch, is_available):
    def get_accelerator():
        if not is_available:
            raise RuntimeError("no accelerator")
        return torch.device("cuda")

    monkeypatch.setattr(torch.accelerator, "current_accelerator", get_accelerator)
    monkeypatch.setattr(torch.accelerator, "is_available", lambda: is_available)
    assert select_device().type == ("cuda" if is_available else "cpu")
