"""The catalogues, and the wording of a `Text` from them. The pages word texts the same way."""

from controller.texts.wording import LANGUAGES, Wording, catalogue, language_names, translated

__all__ = ["LANGUAGES", "Wording", "catalogue", "language_names", "translated"]
