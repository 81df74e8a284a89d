"""The colours of reports, plots and the window's light theme. They also suit paper."""

TEXT = "#1c232c"
MUTED = "#5b6675"
LINE = "#c5cdd7"
FAINT_LINE = "#e2e7ed"
PAPER = "#ffffff"
WASH = "#f2f4f7"
ACCENT = "#0b7f57"
MARK = "#d9730d"
SERIES = ACCENT, MARK, "#1f6feb", "#a349c4", "#c62828", "#0e9bb0", "#8a6d1c", MUTED
