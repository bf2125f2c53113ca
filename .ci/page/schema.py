"""Prints the page's state and its commands as TypeScript declarations."""

import json
from typing import Any

import msgspec

from referee.messages.classroom import Board, Order
from referee.messages.commands import Command
from referee.messages.phrase import Phrase
from referee.messages.state import State

Schema = dict[str, Any]
SCALARS = {"string": "string", "integer": "number", "number": "number", "boolean": "boolean", "null": "null"}


def typescript(schema: Schema) -> str:
    match schema:
        case {"$ref": name}:
            return name
        case {"anyOf": members}:
            return " | ".join(map(typescript, members))
        case {"enum": values}:
            return " | ".join(map(json.dumps, values))
        case {"prefixItems": items}:
            return f"[{', '.join(map(typescript, items))}]"
        case {"type": "array"}:
            return f"Array<{typescript(schema.get('items', {}))}>"
        case {"properties": fields}:
            return members_of(fields, required=list(fields))  # a struct is sent with its defaults filled in
        case {"type": "object"}:
            return f"Record<string, {typescript(schema.get('additionalProperties', {}))}>"
        case {"type": scalar}:
            return SCALARS[scalar]
    return "unknown"


def members_of(fields: dict[str, Schema], required: list[str]) -> str:
    lines = (f"{name}{'' if name in required else '?'}: {typescript(each)};" for name, each in fields.items())
    return f"{{ {' '.join(lines)} }}"


def structs_in(root: Any) -> tuple[Schema, dict[str, Schema]]:
    (schema,), structs = msgspec.json.schema_components(
        [root], schema_hook={Phrase: {"type": "string"}}.__getitem__, ref_template="{name}"
    )
    return schema, structs


def main() -> None:
    print("declare namespace Referee {")
    for name, struct in (structs_in(State)[1] | structs_in(Board)[1]).items():
        print(f"  type {name} = {typescript(struct)};")
    print_sent("Commands", Command)
    print_sent("Orders", Order)
    print("}")


def print_sent(title: str, messages: Any) -> None:
    """In a namespace of their own, since some share a name with a part of the state."""
    union, structs = structs_in(messages)
    print(f"  type {title} = Sent{title}.ByName;")
    print(f"  namespace Sent{title} {{")
    for name, struct in structs.items():
        fields = {key: each for key, each in struct.get("properties", {}).items() if key != "do"}
        body = members_of(fields, struct["required"]) if "properties" in struct else typescript(struct)
        print(f"    type {name} = {body};")
    tags = union["discriminator"]["mapping"]
    print(f"    type ByName = {members_of({tag: {'$ref': name} for tag, name in tags.items()}, list(tags))};")
    print("  }")


if __name__ == "__main__":
    main()
