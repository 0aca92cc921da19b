"""Writes small EPUBs."""

import io
import zipfile

CONTAINER = """<?xml version="1.0"?>
<container version="1.0" xmlns="urn:oasis:names:tc:opendocument:xmlns:container">
<rootfiles><rootfile full-path="OPS/book.opf"/></rootfiles></container>"""
PACKAGE = """<?xml version="1.0"?>
<package xmlns="http://www.idpf.org/2007/opf" xmlns:dc="http://purl.org/dc/elements/1.1/">
<metadata><dc:title>The Wall: A Climb</dc:title><dc:creator>G. Snail</dc:creator></metadata>
<manifest><item id="b" href="text/part%202.xhtml" media-type="application/xhtml+xml"/>
<item id="a" href="text/one.xhtml" media-type="application/xhtml+xml"/>
<item id="nav" href="nav.xhtml" media-type="application/xhtml+xml" properties="nav"/>
<item id="ncx" href="toc.ncx" media-type="application/x-dtbncx+xml"/></manifest>
<spine toc="ncx"><itemref idref="a"/><itemref idref="b"/></spine></package>"""
NAV = """<html><body><nav epub:type="toc"><ol><li><a href="text/one.xhtml">The Foot</a></li>
<li><a href="text/part%202.xhtml#top">The Top</a></li></ol></nav></body></html>"""
NCX = """<ncx xmlns="http://www.daisy.org/z3986/2005/ncx/"><navMap>
<navPoint><navLabel><text>Below</text></navLabel><content src="text/one.xhtml"/></navPoint>
<navPoint><navLabel><text>Above</text></navLabel><content src="text/part%202.xhtml#top"/></navPoint>
</navMap></ncx>"""
ONE = """<?xml version="1.0" encoding="utf-8"?><html><head><title/><style>p {}</style></head><body>
<h1>The Foot</h1><p>It was a <i>long</i>
way&nbsp;up &amp; wet.</p><p># of legs: one.</p>
<p>Slow and sure<br/>and slower still</p>
<ol><li>Climb.</li><li><p>Rest.</p></li></ol></body></html>"""
TWO = """<html><body><p>Nearly.</p><h2 id="top">The Top</h2><p>Улитка дома.</p></body></html>"""
PARTS = {
    "mimetype": "application/epub+zip",
    "META-INF/container.xml": CONTAINER,
    "OPS/book.opf": PACKAGE,
    "OPS/nav.xhtml": NAV,
    "OPS/toc.ncx": NCX,
    "OPS/text/one.xhtml": ONE,
    "OPS/text/part 2.xhtml": TWO,
}


def epub(changes=None):
    """A change to None leaves a part out."""
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for name, text in (PARTS | (changes or {})).items():
            if text is not None:
                archive.writestr(zipfile.ZipInfo(name), text, zipfile.ZIP_DEFLATED)
    return data.getvalue()


def encrypting(name):
    return {
        "META-INF/encryption.xml": '<encryption xmlns:e="http://www.w3.org/2001/04/xmlenc#">'
        f'<e:EncryptedData><e:CipherReference URI="{name}"/></e:EncryptedData></encryption>'
    }
