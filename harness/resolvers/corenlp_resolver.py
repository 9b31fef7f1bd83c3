"""CoreNLP's resolvers: dcoref, statistical, neural and fastneural."""

from dataclasses import replace
from typing import Any

from corenlp.properties import validate_properties
from corenlp.resolution import ResolutionStep, is_conll_style
from harness.annotation.plan import ANNOTATED_LAYERS
from harness.execution.context import ExecutionContext
from harness.resolvers.resolver import ResolverInputs, ResolverOutput, ResolverOutputs, ResolverSettings

_NEURAL_NOTE = (
    "The neural resolver has no features for tags, number or animacy: it ignores the animacy that "
    "`agree` marks, and a new tag reaches it only through trees, heads and which mentions are found."
)


class CoreNlpResolver:
    needs = frozenset(ANNOTATED_LAYERS)
    accepts_mentions = True

    def __init__(self, spec: str, settings: ResolverSettings) -> None:
        self.name = spec
        self._properties = validate_properties(spec, settings.properties)
        self._step = ResolutionStep(
            spec, overrides=self._properties, conll_style=is_conll_style(settings.documents)
        )
        self._document_names = {document.id: document.name for document in settings.documents}

    def get_signature(self) -> dict[str, Any]:
        return (
            {"name": self.name, "properties": self._properties} if self._properties else {"name": self.name}
        )

    def collect_notes(self, is_animacy_marked: bool) -> list[str]:
        notes = [_NEURAL_NOTE] if self.name == "neural" else []
        if self._step.properties.get("coref.conll") == "true":
            notes.insert(0, f"The {self.name} resolver ran with Stanford's CoNLL models (coref.conll=true).")
        return notes

    def announce_steps(self, context: ExecutionContext) -> None:
        context.announce_step(self._get_step(context))

    def _get_step(self, context: ExecutionContext) -> ResolutionStep:
        return replace(self._step, reuse=context.job_runner.reuse)

    def resolve_batch(self, inputs: ResolverInputs, context: ExecutionContext) -> ResolverOutputs:
        step = self._get_step(context)
        qualifier = " ".join([self.name, *map("=".join, self._properties.items())])
        job = context.get_corenlp_job("Coreference", "documents", step, qualifier)
        step_inputs = {
            document_id: [
                step.create_input(sentences, mentions, self._document_names.get(document_id, ""))
                for sentences, mentions in document_inputs
            ]
            for document_id, document_inputs in inputs.items()
        }
        return {
            document_id: [ResolverOutput(*step.decode_result(result)) for result in results]
            for document_id, results in context.job_runner.run_job(job, step_inputs).items()
        }
