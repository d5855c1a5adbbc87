from __future__ import annotations

import argparse
import json
import sys

from cardgraph import Error, Extractor, Result
from cardgraph.cli.options import Commands, add_model_options, names
from cardgraph.reading import entries


def add_command(commands: Commands) -> None:
    parser = commands.add_parser("extract", help="find the fields of documents")
    parser.add_argument("inputs", nargs="+", metavar="INPUT", help=".json, .jsonl, or - for stdin")
    parser.add_argument("--fields", type=names, metavar="A,B", help="give only these fields")
    add_model_options(parser)
    parser.set_defaults(run=run)


def table(result: Result) -> str:
    rows = [f"{result.id or ''} {result.document_type}".strip()]
    for name, field in result.fields.items():
        rows.append(f"  {name:18} {field.confidence:.2f}  {field.value}")
    return "\n".join(rows)


def run(options: argparse.Namespace) -> int:
    extractor = Extractor(options.model, options.backend)
    status = 0
    for place, content in (entry for path in options.inputs for entry in entries(path)):
        try:
            if isinstance(content, Error):
                raise content
            result = extractor.extract(content, options.fields, options.today)
            print(table(result) if sys.stdout.isatty() else result.to_json())
        except Error as error:
            status = 1
            print(f"{place}: {error}", file=sys.stderr)
            identifier = None if isinstance(content, Error) else content.get("id")
            print(json.dumps({"id": identifier, "error": f"{place}: {error}"}))
    return status
