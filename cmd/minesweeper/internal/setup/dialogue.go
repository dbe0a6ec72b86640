package setup

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"golang.org/x/term"
)

var errUnanswered = errors.New("stopped before the last question was answered")

// Dialogue puts questions to the host.
type Dialogue struct {
	lines *bufio.Scanner
	out   io.Writer
	// terminal is nil when the answers come from a pipe or a file.
	terminal *os.File
}

// NewDialogue reads one answer from each line of in.
func NewDialogue(in io.Reader, out io.Writer) *Dialogue {
	d := &Dialogue{lines: bufio.NewScanner(in), out: out}
	if file, ok := in.(*os.File); ok && term.IsTerminal(int(file.Fd())) {
		d.terminal = file
	}
	return d
}

// Agrees asks a question whose usual answer is yes. With no terminal, nobody is there to agree.
func (d *Dialogue) Agrees(ctx context.Context, question string) bool {
	if d.terminal == nil {
		return false
	}
	answer, err := d.ask(ctx, question+" [Y/n] ")
	return err == nil && strings.HasPrefix("yes", strings.ToLower(answer))
}

func (d *Dialogue) say(format string, args ...any) { fmt.Fprintf(d.out, format+"\n", args...) }

func (d *Dialogue) ask(ctx context.Context, question string) (string, error) {
	answer, err := d.await(ctx, question, func() (string, error) {
		if !d.lines.Scan() {
			return "", cmp.Or(d.lines.Err(), io.EOF)
		}
		return d.lines.Text(), nil
	})
	if err != nil {
		d.say("") // no Enter ended the line
	}
	return answer, err
}

// askSecret hides the answer where it can, and adds to the request whether it will.
func (d *Dialogue) askSecret(ctx context.Context, request string) (string, error) {
	if d.terminal == nil {
		// Git Bash, and ssh or docker without -t, echo what is typed and pass it on through a pipe.
		return d.ask(ctx, request+" (it may show on the screen): ")
	}
	// term.ReadPassword will not do: it ignores Ctrl-D, and would stop the echo only after the question shows.
	fd := int(d.terminal.Fd())
	echoing, err := term.MakeRaw(fd)
	if err != nil {
		return "", err
	}
	defer d.say("")
	defer term.Restore(fd, echoing) //nolint:errcheck // it fails only if the terminal has gone
	editor := term.NewTerminal(keys{d.terminal}, "")
	return d.await(ctx, request+" (it will not show): ", func() (string, error) { return editor.ReadPassword("") })
}

// keys gives a line editor one byte at a time, so that it takes nothing of the next answer, and shows nothing.
type keys struct{ terminal io.Reader }

func (k keys) Read(p []byte) (int, error) { return k.terminal.Read(p[:min(len(p), 1)]) }
func (keys) Write(p []byte) (int, error)  { return len(p), nil }

// await gives up when ctx ends, which a read from a terminal does not notice.
func (d *Dialogue) await(ctx context.Context, question string, read func() (string, error)) (string, error) {
	fmt.Fprint(d.out, question)
	var answer string
	done := make(chan error, 1)
	go func() {
		var err error
		answer, err = read()
		done <- err
	}()
	select {
	case <-ctx.Done():
		return "", ctx.Err()
	case err := <-done:
		if errors.Is(err, io.EOF) {
			return "", errUnanswered
		}
		return strings.TrimSpace(answer), err
	}
}
