package terminal

import "testing"

func TestOnlyWhatShowsIsLeft(t *testing.T) {
	for _, c := range []struct{ text, printable, oneLine string }{
		{`café 'a' "b" C:\c`, `café 'a' "b" C:\c`, `café 'a' "b" C:\c`},
		{"a\nb\n", `a\nb\n`, "a; b"},
		{"\x1b[2J\u009b\u202e\r.", `\x1b[2J\u009b\u202e\r.`, `\x1b[2J\u009b\u202e\r.`},
		{"a\x9bb", "a\ufffdb", "a\ufffdb"},
	} {
		if printable, oneLine := Printable(c.text), OneLine(c.text); printable != c.printable || oneLine != c.oneLine {
			t.Errorf("%q became %q and %q", c.text, printable, oneLine)
		}
	}
}
