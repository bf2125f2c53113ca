"""One language's words: a folder of TOML files, each loaded when it is first needed.

A key is a file's name and a path in it, such as "play.call.takes". An entry is a template with
{placeholders}, or a table of them by plural category, which the value `count` picks from. As in ICU,
"=2" is for that count alone. What stands in [[double brackets]] is for the terminal only, such as a command.
"""

import gettext
import re
import sys
from functools import cache, cached_property
from pathlib import Path
from typing import Any

from referee.messages.phrase import Phrase

if sys.version_info >= (3, 11):
    import tomllib
else:
    import tomli as tomllib


class Catalogue:
    def __init__(self, folder: Path, for_terminal: bool = True) -> None:
        self.language, self._for_terminal = folder.name, for_terminal
        self._folder = folder
        self._sections: dict[str, dict[str, Any]] = {}

    def __call__(self, key: str, /, **values: Any) -> str:
        template = self.entry(key)
        if isinstance(template, dict):
            count = values["count"]
            template = template.get(f"={count}") or template.get(self._category(count), template["other"])
        said = {k: self.say(v) if isinstance(v, Phrase) else v for k, v in values.items()}
        rule = self.entry("common").get("euphony", {}).get(key) if "second" in said else None
        if rule and re.match(rule["before"], str(said["second"]), re.IGNORECASE):
            template = rule["words"]
        return template.format(**said)

    def say(self, phrase: Phrase) -> str:
        words = catalogue_of(phrase.language, self._for_terminal) if phrase.language in LANGUAGES else self
        return words(phrase.key, **phrase.values)

    def render(self, message: Any) -> Any:
        """A message as JSON-ready data, with each of its phrases in words."""
        import msgspec  # slow to import, and `referee --help` can do without

        return msgspec.to_builtins(message, enc_hook=self.say)

    def entry(self, key: str) -> Any:
        """The template, list or table as it stands in the file. Raises KeyError if there is none."""
        section, *path = key.split(".")
        if section not in self._sections:
            text = (self._folder / f"{section}.toml").read_text("utf-8")
            text = re.sub(r"(?s)\[\[(.*?)]]", r"\1" if self._for_terminal else "", text)
            self._sections[section] = tomllib.loads(text)
        found = self._sections[section]
        for part in path:
            found = found[part]
        return found

    def sections(self, pattern: str) -> list[str]:
        return sorted(path.stem for path in self._folder.glob(f"{pattern}.toml"))

    def _category(self, count: float) -> str:
        whole = count == int(count)
        return self.entry("common.plural.categories")[self._plural_rule(int(count))] if whole else "other"

    @cached_property
    def _plural_rule(self) -> Any:
        return gettext.c2py(self.entry("common.plural.rule"))


@cache
def catalogue_of(language: str, for_terminal: bool) -> Catalogue:
    return Catalogue(Path(__file__).with_name(language), for_terminal)


LANGUAGES = tuple(sorted(path.parent.name for path in Path(__file__).parent.glob("*/common.toml")))
ENGLISH = catalogue_of("en", True)
