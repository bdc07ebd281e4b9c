"""The style of the pages of tables, and the content security policy that allows it.

A bulletin may hold no @, | or %. So there are no percentages here, and the rules for a narrow
screen are in a style element of their own, in place of an at-rule.
"""

import base64
import hashlib

_STYLE = """
html{background:#000;color:#aaa;color-scheme:dark;-webkit-text-size-adjust:none;
text-size-adjust:none}
body{width:min(50rem,100vw - 3rem);margin:1.5rem auto 3rem;overflow-wrap:anywhere;
font:1rem/1.4 ui-monospace,Menlo,Consolas,"DejaVu Sans Mono",monospace}
main,table,svg{width:inherit}
svg{display:block}
h1{margin:.8em 0;color:#fff;font-size:1.3em;text-align:center}
p{margin:1.2em 0;text-align:center}
a{color:#5ff;text-underline-offset:.2em}
a:hover{color:#fff}
a:focus-visible{outline:2px solid #ff5}
.button{display:inline-block;padding:.7em 2em;background:#00a;color:#ff5;font-weight:bold;
text-decoration:none;box-shadow:.3em .3em #555}
table{margin:2em 0 0;border-collapse:collapse;table-layout:fixed}
caption{padding:.4em .7em;color:#ff5;font-weight:bold;text-align:left}
caption bdi{display:inline-block}
.band0{background:#555}
.band1{background:#a00}
.band2{background:#0a0;color:#000}
.band3{background:#a50;color:#fff}
.band4{background:#00a}
.band5{background:#a0a}
.band6{background:#0aa;color:#000}
.band7{background:#aaa;color:#000}
th,td{padding:.35em .7em;border-bottom:1px dotted #555;color:#0aa;font-weight:normal;
text-align:right}
thead th{border-bottom-style:solid;color:#fff}
thead .rank{width:3ch}
thead .points{width:13ch}
thead .number{width:9ch}
thead .date{width:11ch}
.name{overflow:hidden;text-align:left}
tbody .name,tbody .points{color:inherit}
tbody tr:hover{background:#002}
.first{color:#ff5}
.medal{color:#fff}
.initials{float:right;margin-left:1ch;color:#5ff}
td a{display:block;margin:-.35em -.7em;padding:.35em .7em;color:inherit}
"""
_NARROW_STYLE = """
body{width:calc(100vw - 1.5rem);margin-top:.75rem;font-size:.875rem}
h1{font-size:1.15em}
th,td{padding:.7em .25em}
thead th{padding-block:.4em;font-size:.85em}
thead .rank{width:3.7ch}
thead .points{width:8.5ch}
thead .number{width:7.5ch}
thead .date{width:5.8ch}
tbody .name{padding-left:.5em}
thead .name{padding-left:.6em}
td.date{padding-block:0;font-size:.85em;line-height:1.15}
.date span{display:block}
.initials{display:block;float:none;margin:0;font-size:.85em;line-height:1}
td a{margin:-.7em -.25em;padding:.7em .25em}
"""
STYLE_ELEMENTS = (
    f'<style>{_STYLE}</style>\n<style media="(max-width:40rem)">{_NARROW_STYLE}</style>'
)


def _hash_source(style: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(style.encode()).digest()).decode()}'"


# A meta element cannot say who may put the page in a frame, so only the header does.
META_POLICY = (
    f"default-src 'none'; style-src {_hash_source(_STYLE)} {_hash_source(_NARROW_STYLE)}; "
    "base-uri 'none'; form-action 'none'"
)
HEADER_POLICY = f"{META_POLICY}; frame-ancestors 'self'"
