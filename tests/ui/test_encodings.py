import pytest
from hypothesis import given
from hypothesis import strategies as st

from snail.ui import codepages
from snail.ui.prose import BLOCK
from tests.support.books import lines, pager

CZECH = "Šnek přelézá zeď a večer už odpočívá v měkké trávě, kde ho žádný kos nenajde."
POLISH = "Ślimak wspiął się na ścianę, a później zjadł żółty liść i zasnął na łące."
RUSSIAN = "Улитка медленно ползёт по стене, и никто в саду этого не замечает."
GREEK = "Το σαλιγκάρι ανεβαίνει αργά στον τοίχο του κήπου και κανείς δεν το προσέχει."
TEXTS = [
    ("windows-1250", CZECH),
    ("windows-1250", POLISH),
    ("windows-1250", "A csiga lassan átmászik a kőfalon, és a zöld fűben pihen estig ő is, tűrve."),
    ("iso-8859-2", POLISH),
    ("windows-1251", RUSSIAN),
    ("windows-1251", "Равлик повільно повзе стіною, і ніхто в садку його не помічає."),
    ("koi8-r", RUSSIAN),
    ("windows-1253", GREEK),
    ("windows-1254", "Salyangoz yavaşça duvarı aşıyor, öğleden sonra güneşte ışıl ışıl parlıyor."),
    ("windows-1252", "L'escargot, très âgé, arrive à côté de la fenêtre. Ça y est, il dîne."),
    ("windows-1252", "¿Dónde está el caracol? Mañana subirá aquí, según él, ¡qué sueño!"),
    ("windows-1252", "Die Schnecke grüßt höflich und schläft."),
]


@pytest.mark.parametrize(("encoding", "text"), TEXTS)
def test_a_code_page_is_detected(encoding, text):
    assert lines(text.encode(encoding)) == [text]
    book = pager("\n\n".join([text] * 200).encode(encoding), position=20_000)
    assert book.excerpt[:20] in text + " " + text and not book.in_doubt


@pytest.mark.parametrize("page", codepages._PAGES, ids=lambda page: page.name)
def test_the_tables_agree_with_pythons_codecs(page):
    for code in range(256):
        expected = bytes([code]).decode(page.name, "ignore")
        if expected.isalpha():
            assert codepages.to_utf8(bytes([code]), page.name).decode() == expected


def test_a_text_that_could_be_either_is_in_doubt_until_an_encoding_is_given():
    data = "Večer je tu.".encode("cp1250")
    book = pager(data)
    assert book.in_doubt
    assert ("windows-1250", "Večer je tu.") in book.guesses
    assert ("windows-1252", "Veèer je tu.") in book.guesses
    assert not pager(data, 0, "windows-1250").in_doubt
    assert lines(data, encoding="windows-1250") == ["Večer je tu."]


def test_an_unknown_encoding_is_refused_by_name():
    with pytest.raises(ValueError, match="no encoding 'ebcdic'. Use windows-1252"):
        pager(b"text", 0, "ebcdic")


@pytest.mark.parametrize("mark", ["", "\ufeff"])
@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("text", [CZECH, RUSSIAN, GREEK, "Hi"])
def test_utf_16_is_read_with_or_without_its_mark(text, encoding, mark):
    data = (mark + "\r\n\r\n".join([text] * 60)).encode(encoding)
    assert lines(data) == [text] + ["  " + text] * 59


def test_utf_32_and_a_cut_off_utf_16_are_read():
    assert lines("ж 🐌 é".encode("utf-32")) == ["ж □ é"]
    assert lines("ж 🐌 éx".encode("utf-16")[:-1]) == ["ж □ é"]


def test_one_stray_byte_costs_one_character():
    data = "Un thé près du blé. ".encode() + b"\x92" + " Déjà l’été.".encode()
    assert lines(data) == ["Un thé près du blé. ' Déjà l'été."]
    assert not pager(data).guesses


@given(st.integers(0, 3 * BLOCK), st.integers(128, 255))
def test_a_stray_byte_anywhere_spoils_one_word_at_most(at, stray):
    data = "\n\n".join([RUSSIAN] * 60).encode()
    shown = lines(data[:at] + bytes([stray]) + data[at:])
    assert len([word for word in " ".join(shown).split() if word not in RUSSIAN.split()]) <= 1


def test_a_late_accent_in_a_long_english_book_is_read_as_western():
    data = b"Plain words only.\n\n" * 500 + b"A cr\xe8me for \xa35."
    assert lines(data)[-1] == "  A crème for £5."
