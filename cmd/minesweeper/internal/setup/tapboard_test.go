package setup

import (
	"slices"
	"strings"
	"testing"

	"github.com/minesweeper/minesweeper/cmd/minesweeper/internal/settings"
)

// answer gives the tap board's questions these lines, and reaches no address.
func answer(t *testing.T, lines ...string) (w *wizard, said string) {
	t.Helper()
	var out strings.Builder
	w = &wizard{Dialogue: NewDialogue(strings.NewReader(strings.Join(lines, "\n")), &out)}
	if err := w.askTapBoard(t.Context()); err != nil {
		t.Fatalf("%q: %v, after\n%s", lines, err, &out)
	}
	return w, out.String()
}

func wantSaved(t *testing.T, w *wizard, listen, address string) {
	t.Helper()
	if want := []settings.Change{{Name: listenName, Value: listen}, {Name: urlName, Value: address}}; !slices.Equal(w.changes, want) {
		t.Errorf("it would save %v, want %v", w.changes, want)
	}
}

func TestAnAddressThatCannotWorkIsAskedForAgain(t *testing.T) {
	for typed, cause := range map[string]string{
		"a.example:0": "1 to 65535", "a.example:00": "1 to 65535", "a.example:65536": "1 to 65535", "[::1]:0": "1 to 65535",
		"raspberrypi": "no dot", "localhost:9000": "no dot", "raspberrypi.": "no dot", "8080": "no dot",
		"192.168.1": "neither", "192.168.1.300:9000": "neither", "a..example": "neither", "a,b.example": "neither", ".example": "neither",
		"0.0.0.0": "as players reach it", "a.example:http": "an address such as", "me@a.example": "password",
	} {
		t.Run(typed, func(t *testing.T) {
			local, saidLocally := answer(t, "2", typed, "pi.local")
			wantSaved(t, local, ":8080", "http://pi.local:8080")
			public, saidPublicly := answer(t, "3", typed, "mines.example.com")
			wantSaved(t, public, "127.0.0.1:8080", "https://mines.example.com")
			if !strings.Contains(saidLocally, cause) || !strings.Contains(saidPublicly, cause) {
				t.Errorf("want %q in both of\n%s\n%s", cause, saidLocally, saidPublicly)
			}
		})
	}
}

func TestLocalAddressesAsPeopleTypeThem(t *testing.T) {
	for typed, want := range map[string][2]string{
		"192.168.1.20": {":8080", "http://192.168.1.20:8080"}, "HTTP://Pi.local:9000/": {":9000", "http://pi.local:9000"},
		"pi.local:80": {":80", "http://pi.local"}, "pi.local:": {":8080", "http://pi.local:8080"},
		"fd00::1": {":8080", "http://[fd00::1]:8080"}, "[fd00::1]": {":8080", "http://[fd00::1]:8080"}, "[fd00::1]:9000": {":9000", "http://[fd00::1]:9000"},
	} {
		w, _ := answer(t, "2", typed)
		wantSaved(t, w, want[0], want[1])
	}
}

func TestTheAdviceFitsThePublicAddress(t *testing.T) {
	for typed, inOrder := range map[string][]string{
		"Mines.example.com/play": {"/etc/caddy/Caddyfile", "mines.example.com {\n", "reverse_proxy 127.0.0.1:8080\n", "systemctl reload caddy"},
		"pi.tail1.ts.net":        {"tailscale funnel --bg 8080", "mobile data"},
		"pi.tail1.ts.net:8443":   {"tailscale funnel --bg --https=8443 8080", "mobile data"},
	} {
		w, _ := answer(t, "3", typed)
		rest := w.advice
		for _, part := range inOrder {
			var found bool
			if _, rest, found = strings.Cut(rest, part); !found {
				t.Errorf("%s: want %q next in\n%s", typed, part, w.advice)
			}
		}
	}
}
