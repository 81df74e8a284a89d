"""The catalogues against the source: nothing is missing, and no translation can fail when it is filled in."""

import ast
import re
import runpy
from pathlib import Path
from types import SimpleNamespace

import pytest

from lifelab.base.language import ENGLISH, entries_of, languages, set_language
from lifelab.formats.object_names import name_key
from lifelab.patterns.languages import NAME, in_english
from lifelab.patterns.library import library, look_up

tool = SimpleNamespace(**runpy.run_path(str(Path(__file__).parents[1] / "tools" / "messages.py")))
every_language = pytest.mark.parametrize("language", [code for code in languages() if code != ENGLISH])


@pytest.fixture(scope="module")
def messages():
    return {key_of(entry) for entry in tool.messages()}


@pytest.fixture(scope="module")
def calls():
    return list(tool.calls())


def key_of(entry):
    return entry.msgctxt, entry.msgid, entry.msgid_plural


def forms_of(entry):
    return list(entry.msgstr_plural.values()) or [entry.msgstr]


def test_russian_has_every_message_of_the_source_translated(messages):
    """If this fails, run `python tools/messages.py`, and fill in the empty translations."""
    catalogue = entries_of("ru")
    assert len(messages) > 1000
    assert messages - {key_of(entry) for entry in catalogue.translated_entries()} == set()
    assert {key_of(entry) for entry in catalogue if entry.msgctxt != NAME} - messages == set()


def test_russian_is_no_copy_of_the_english():
    worded = [entry for entry in entries_of("ru") if len(re.findall(r"(?<![{\w])[a-z]{3,}", entry.msgid)) > 1]
    assert [
        entry.msgid for entry in worded if not all(re.search("[\u0430-\u044f]", form) for form in forms_of(entry))
    ] == []


@every_language
def test_a_translation_has_the_placeholders_and_options_of_its_message(language):
    catalogue = entries_of(language)
    for entry in catalogue.translated_entries():
        assert len(forms_of(entry)) == (tool.forms_in(catalogue) if entry.msgid_plural else 1), entry.msgid
        for form in forms_of(entry):
            assert tool.fields_of(form) == tool.fields_of(entry.msgid), entry.msgid
            assert set(re.findall(r"--[a-z-]+", entry.msgid)) <= set(re.findall(r"--[a-z-]+", form)), entry.msgid


def test_no_message_is_pasted_together_before_it_is_looked_up(calls):
    def is_pasted(text):
        is_formatted = isinstance(text, ast.Call) and getattr(text.func, "attr", "") == "format"
        return is_formatted or isinstance(text, ast.JoinedStr | ast.BinOp)

    assert [(place, call.lineno) for place, _, call in calls if is_pasted(call.args[0])] == []


def test_every_call_gives_the_values_that_its_template_names(calls):
    for place, name, call in calls:
        given = {keyword.arg for keyword in call.keywords} - {"is_wait"}
        texts = tool.literals_of(call)
        if texts and name != "say_as" and (given or not re.search(r'\{["\d]', texts[0])):
            named = {field for text in texts for field, _ in tool.fields_of(text)}
            assert named | ({"count"} if len(texts) > 1 else set()) == given, (place, call.lineno)


@every_language
def test_a_translated_name_opens_its_own_pattern(language):
    set_language(language)
    for entry in entries_of(language).translated_entries():
        if entry.msgctxt == NAME:
            for name in entry.msgstr.split(";"):
                assert name_key(in_english(name)) == name_key(entry.msgid)
    for colony in library():
        if entry := entries_of(language).find(colony.title.lower(), msgctxt=NAME):
            assert look_up(entry.msgstr.partition(";")[0] or colony.title) == colony
