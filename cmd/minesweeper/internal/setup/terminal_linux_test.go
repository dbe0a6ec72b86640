package setup

import (
	"context"
	"errors"
	"io"
	"os"
	"strconv"
	"strings"
	"testing"
	"time"

	"golang.org/x/sys/unix"
)

// typist presses its keys the moment that a question shows, as a paste can.
type typist struct {
	keyboard *os.File
	keys     string
	shown    strings.Builder
}

func (p *typist) Write(text []byte) (int, error) {
	p.shown.Write(text)
	_, err := p.keyboard.WriteString(p.keys)
	p.keys = ""
	return len(text), err
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// onTerminal gives a dialogue on a real pseudo-terminal.
func onTerminal(t *testing.T, keys string) (*Dialogue, *typist) {
	t.Helper()
	keyboard, err := os.OpenFile("/dev/ptmx", os.O_RDWR|unix.O_NOCTTY, 0)
	if err != nil {
		t.Skip("no pseudo-terminal:", err)
	}
	t.Cleanup(func() { keyboard.Close() })
	must(t, unix.IoctlSetPointerInt(int(keyboard.Fd()), unix.TIOCSPTLCK, 0))
	number, err := unix.IoctlGetUint32(int(keyboard.Fd()), unix.TIOCGPTN)
	must(t, err)
	terminal, err := os.OpenFile("/dev/pts/"+strconv.Itoa(int(number)), os.O_RDWR|unix.O_NOCTTY, 0)
	must(t, err)
	t.Cleanup(func() { terminal.Close() })
	host := &typist{keyboard: keyboard, keys: keys}
	return NewDialogue(terminal, host), host
}

// patient bounds a wait that only a failing test uses up.
func patient(t *testing.T) context.Context {
	ctx, cancel := context.WithTimeout(t.Context(), 5*time.Second)
	t.Cleanup(cancel)
	return ctx
}

func TestASecretIsNotEchoedAndTheNextAnswerIsKept(t *testing.T) {
	d, host := onTerminal(t, "wrong\x15secrex\x7ft\r2\n")
	secret, err := d.askSecret(patient(t), "Paste it")
	if secret != "secret" || err != nil || !strings.Contains(host.shown.String(), "will not show") {
		t.Errorf("got %q, %v, after %q", secret, err, &host.shown)
	}
	if next, err := d.ask(patient(t), "Choose: "); next != "2" || err != nil {
		t.Errorf("the next answer is %q, %v", next, err)
	}
	must(t, d.terminal.Close())
	if echoed, _ := io.ReadAll(host.keyboard); len(echoed) > 0 { // it ends in an error, as the terminal has gone
		t.Errorf("the terminal showed %q", echoed)
	}
}

func TestControlKeysEndAQuestionAndLeaveTheTerminalEchoing(t *testing.T) {
	const ctrlC, ctrlD = "\x03", "\x04"
	for name, c := range map[string]struct {
		ask  func(*Dialogue, context.Context, string) (string, error)
		keys string
	}{
		"Ctrl-D":             {(*Dialogue).ask, ctrlD},
		"Ctrl-D at a secret": {(*Dialogue).askSecret, ctrlD},
		"Ctrl-C in a secret": {(*Dialogue).askSecret, "half" + ctrlC},
	} {
		t.Run(name, func(t *testing.T) {
			d, host := onTerminal(t, c.keys)
			if _, err := c.ask(d, patient(t), "Question"); !errors.Is(err, errUnanswered) || !strings.HasSuffix(host.shown.String(), "\n") {
				t.Errorf("got %v after %q", err, &host.shown)
			}
			modes, err := unix.IoctlGetTermios(int(d.terminal.Fd()), unix.TCGETS)
			if err != nil || modes.Lflag&unix.ECHO == 0 {
				t.Errorf("the terminal no longer echoes: %v", err)
			}
		})
	}
}
