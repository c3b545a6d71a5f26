#!/usr/bin/env python3
"""Checks each Java class, method and field that the platform names against Android's own list of its API.

Usage: java_api_test.py API_LIST LIBRARY JAVA_FOLDER NEWER_API. A member is written as in java.hpp.
"""
import re
import sys
from pathlib import Path

api_list, library, java_folder, newer_api = map(Path, sys.argv[1:])
if not api_list.exists():
    print(f"There is no {api_list}; ./dev test fetches it.")
    sys.exit(77)

PRIMITIVES = dict(void="V", boolean="Z", byte="B", char="C", short="S", int="I", long="J", float="F", double="D")
members = {}  # class -> {"name(parameters)result", "name:type" or either after "static "}
abstract = {}  # class -> those that an implementation must have
parents = {}


def remove_all(pattern, text):
    while re.search(pattern, text):
        text = re.sub(pattern, "", text)
    return text


def class_of(name):
    package, nested = re.fullmatch(r"((?:[a-z]\w*\.)*)(.*)", name).groups()
    if len(name) == 1:  # A type variable.
        nested = "Object"
    return (package or "java.lang.").replace(".", "/") + nested.replace(".", "$")


def descriptor(name):
    if name.endswith(("[]", "...")):
        return "[" + descriptor(re.sub(r"(\[\]|\.\.\.)$", "", name))
    return PRIMITIVES.get(name) or f"L{class_of(name)};"


for line in api_list.read_text().splitlines():
    line = re.sub(r'@[\w.]+(\((?:"[^"]*"|[^()])*\))? ', "", line.replace("@interface", "interface"))
    line = remove_all(r"<[^<>]*>", line.split(" = ")[0])
    if found := re.match(r"package (\S+)", line):
        package = found[1]
    elif found := re.match(r"  \w.* (class|interface|enum) (\S+)(.*) \{", line):
        is_interface, current = found[1] == "interface", class_of(f"{package}.{found[2]}")
        members[current], abstract[current] = set(), set()
        parents[current] = [class_of(word) for word in found[3].split() if word not in ("extends", "implements")]
    elif found := re.match(r"    (?:method(.*) (\S+) (\w+)|ctor.*)\((.*)\)", line):
        modifiers = found[1] or ""
        parameters = "".join(descriptor(word.strip()) for word in found[4].split(",") if word)
        member = f"{found[3] or '<init>'}({parameters}){descriptor(found[2] or 'void')}"
        members[current].add("static " * ("static" in modifiers) + member)
        if is_interface and not re.search("static|default", modifiers):
            abstract[current].add(member)
    elif found := re.match(r"    field(.*) (\S+) (\w+)", line):
        members[current].add("static " * ("static" in found[1]) + f"{found[3]}:{descriptor(found[2])}")


def split(name):
    static, owner, member = re.fullmatch(r"(static )?([^.]+)\.(.*)", name).groups()
    return owner, (static or "") + member


newer = {line[3:] for line in newer_api.read_text().splitlines() if not line.startswith("#")}
for owner, member in map(split, newer):
    members.setdefault(owner, set()).add(member)


def exists(owner, member):
    root = "java/lang/Object"
    inherited = [] if "<init>" in member or owner == root else parents.get(owner, []) + [root]
    return member in members.get(owner, ()) or any(exists(parent, member) for parent in inherited)


problems = []
MEMBER = rb"(?:static )?(?:android|java|pipit)/[\w/$]+\.[\w<>]+(?:\(|:[A-Z\[])[ -~]*"
used = {name.decode() for name in re.findall(MEMBER, library.read_bytes())}
native_count = len(used)

source = (java_folder / "PipitActivity.java").read_text()
signals = dict(re.findall(r"\b([A-Z_]+) = (\d)", source))
for path in java_folder.glob("*.smali"):
    text = path.read_text()
    own = re.search(r"^\.class.* L(\S+);", text, re.M)[1]
    parents[own] = re.findall(r"^\.(?:super|implements) L(\S+);", text, re.M)
    members[own] = set(re.findall(r"^\.field.* (\S+)", text, re.M))
    for modifiers, member, body in re.findall(r"^\.method(.*) (\S+)\n((?: .*\n)*)", text, re.M):
        members[own].add("static " * ("static" in modifiers) + member)
        name = member.split("(")[0]
        if modifiers == " public":  # The system calls it, so it must override something.
            overridden = [parent for parent in parents[own] if exists(parent, member)]
            used.add(f"{(overridden or parents[own])[0]}.{member}")
        twin = re.search(rf"(?:void|boolean|Object|WindowInsets) {name}\([^)]*\)(;| \{{[^}}]*)", source)
        sent = twin and re.search(r"forward(?:Int)?\((?:\w+\.)?([A-Z_]+),", twin[1])
        number = re.search(r"const/4 v\d, (\d)", body)
        if name != "<init>" and (not twin or (sent and signals[sent[1]]) != (number and number[1])):
            problems.append(f"PipitActivity.java differs from {path.name} in {name}")
    for parent in parents[own]:
        problems += [f"{own} lacks {parent}.{member}" for member in abstract.get(parent, set()) - members[own]]
    for operation, owner, member in re.findall(r"^ +(\S+) .* L(\S+);->(\S+)", text, re.M):
        used.add("static " * (operation == "invoke-static") + f"{owner}.{member}")

problems += [f"there is no {name}" for name in used if not exists(*split(name))]
problems += [f"{newer_api.name} lists {name}, which is not used" for name in newer - used]
print(f"{len(used)} members were checked, {native_count} of them from native code.", *sorted(problems), sep="\n")
assert native_count > 80 and not exists("android/view/Window", "setFormat(J)V")
sys.exit(bool(problems))
