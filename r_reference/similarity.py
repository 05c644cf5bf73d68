"""The similarity of samples from R's `cor` and Hmisc."""

from python_impl.inputs.neighbors import SimilarityProblem, read_similarity
from python_impl.inputs.tables import Data
from r_reference.calls import Argument, RCall
from r_reference.engines import ask


def sample_similarity(x: Data, *, similarity: str = "pearson", n_jobs: int = 1) -> Data:
    """`cor` or `Hmisc::hoeffd` of the transposed table. `n_jobs` is ignored."""
    problem = read_similarity(x, similarity=similarity, n_jobs=n_jobs)
    answer = ask(similarity_call("similarity.R", "sample_similarity", problem))
    return problem.x.samples.label(answer.values["similarity"], problem.x.samples.labels)


def similarity_call(
    script: str, function: str, problem: SimilarityProblem, **others: Argument
) -> RCall:
    arguments = {"x": problem.x.values, "similarity": problem.similarity, **others}
    # Hmisc takes seconds to load.
    packages = ("Hmisc",) if problem.similarity == "hoeffding" else ()
    return RCall(script, function, arguments, packages)
