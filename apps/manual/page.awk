# Turns --help into a man page. Set name, summary, see_also and version.

function escaped(text) {
    gsub(/\\/, "\\e", text)
    gsub(/-/, "\\-", text)
    gsub(/'/, "\\(aq", text)
    gsub(/`/, "\\(ga", text)
    gsub(/…/, "...", text)
    return "\\&" text
}

function add(text) { body[section] = body[section] text "\n" }

function start(title) {
    section = title
    if (!(title in body))
        titles[count++] = title
    add(".PP")
}

BEGIN { start("SYNOPSIS"); start("DESCRIPTION") }

/^$/ { next_is_paragraph = 1; next }
sub(/^Usage: /, "") { body["SYNOPSIS"] = escaped($0) "\n"; next }
/^[A-Z][a-z ]*:$/ { start(toupper(substr($0, 1, length($0) - 1))); next_is_paragraph = 0; next }
/^Scene flags/ { start("SCENE FLAGS") }
sub(/^Exit status: /, "") { start("EXIT STATUS") }

section == "EXAMPLES" && sub(/^  /, "") { add(escaped($0) "\n.br"); next }
sub(/^   +/, "") { add(escaped($0)); next }
# A term ends at a gap or, where a long scene flag leaves none, after its value.
sub(/^  /, "") {
    if (section == "SCENE FLAGS")
        match($0, /^[^ ]+ [^ ]+/)
    else
        RLENGTH = index($0, "  ") - 1
    help = substr($0, RLENGTH + 1)
    sub(/^ +/, "", help)
    add(".TP\n\\fB" escaped(substr($0, 1, RLENGTH)) "\\fR\n" escaped(help))
    next
}
{
    add((next_is_paragraph ? ".PP\n" : "") escaped($0))
    next_is_paragraph = 0
}

END {
    printf ".TH %s 1 \"\" \"%s\"\n.nh\n.ad l\n", toupper(name), version
    printf ".SH NAME\n%s \\- %s\n", name, summary
    for (i = 0; i < count; i++)
        printf ".SH %s\n%s", titles[i], body[titles[i]]
    gsub(/ /, "(1), ", see_also)
    printf ".SH SEE ALSO\n%s(1)\n", escaped(see_also)
}
