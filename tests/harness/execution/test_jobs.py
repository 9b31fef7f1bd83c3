from harness.execution.jobs import Failure, Job, JobRunner


def test_input_assigned_to_a_failed_document_is_recomputed_for_the_others(passage):
    def compute_results(tasks):
        for document_id, inputs in tasks.items():
            yield (
                document_id,
                Failure("invalid") if "invalid" in inputs else [text.upper() for text in inputs],
            )

    runner = JobRunner([passage("long", "a b c"), passage("short", "a")], None, skip_failed=True)
    results = runner.run_job(
        Job("Step", "words", None, compute_results), {"long": ["shared", "invalid"], "short": ["shared"]}
    )
    assert (results, runner.skipped) == ({"short": ["SHARED"]}, {"long": "step: invalid"})


def test_results_are_shared_between_calls_of_one_job_but_not_between_jobs(passage):
    computed = []

    def compute_results(tasks):
        for document_id, inputs in tasks.items():
            computed.extend(inputs)
            yield document_id, list(inputs)

    runner = JobRunner([passage("d", "a")], None)
    first_job, second_job = (Job("Step", "words", None, compute_results) for _ in range(2))
    runner.run_job(first_job, {"d": ["a", "a"]})
    assert runner.run_job(first_job, {"d": ["b", "a"]}) == {"d": ["b", "a"]}
    runner.run_job(second_job, {"d": ["a"]})
    assert computed == ["a", "b", "a"]
