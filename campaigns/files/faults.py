from rest_framework.exceptions import ValidationError


def bad_file(*problems: str) -> ValidationError:
    """A refusal that stands beside the upload's field."""
    return ValidationError({"file": list(problems)})
