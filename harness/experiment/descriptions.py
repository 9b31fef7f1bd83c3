"""Describe each arm in one line of plain words."""

from harness.experiment.arms import LoadedArm


def describe_arm(arm: LoadedArm, baseline: LoadedArm) -> str:
    """Return how `arm` differs from `baseline`, or its whole pipeline if it is its own baseline."""
    if arm.spec.response is not None:
        return f"Stored predictions from {arm.resolver.name}."
    clauses = _list_clauses(arm)
    if arm is baseline or baseline.spec.response is not None:
        description = "; ".join(clauses)
        return f"{description[0].upper()}{description[1:]}."
    baseline_clauses = _list_clauses(baseline)
    differences = [clause for clause in clauses if clause not in baseline_clauses]
    transform_names = {transform.name for transform in arm.transforms}
    differences += [
        f"{transform.name} is not applied"
        for transform in baseline.transforms
        if transform.name not in transform_names
    ]
    if arm.spec.mentions != baseline.spec.mentions and arm.spec.mentions == "predicted":
        differences.append("the resolver detects the mentions itself")
    if baseline.spec.control_nouns and not arm.spec.control_nouns:
        differences.append("the substituted adjectives stay")
    if not differences:
        return f"The same settings as {baseline.name}."
    return f"As {baseline.name}, but {'; '.join(differences)}."


def _list_clauses(arm: LoadedArm) -> list[str]:
    properties = ", ".join(f"{name}={value}" for name, value in arm.spec.properties.items())
    clauses = [f"the resolver is {arm.resolver.name}" + (f" with {properties}" if properties else "")]
    if sources := arm.layer_plan.describe_sources():
        clauses.append(f"it gets {sources}")
    if arm.spec.mentions == "gold":
        clauses.append("it is given the key's mentions, without their chains")
    if arm.spec.control_nouns:
        clauses.append("an ordinary noun replaces each substituted adjective")
    for transform in arm.transforms:
        clauses.append(transform.description + (f" (seed {arm.seed})" if transform.is_random else ""))
    return clauses
