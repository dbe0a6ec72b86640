package demo

import (
	"context"
	"fmt"
	"image/png"
	"io"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/gorilla/websocket"
)

// patience is only ever used up by a failure.
const patience = 30 * time.Second

// visitor makes the requests that the page makes.
type visitor struct {
	t              *testing.T
	address, query string
}

func visit(t *testing.T, address, player, channel string) visitor {
	return visitor{t, address, "?language=en-US&player=" + player + "&channel=" + channel}
}

func (v visitor) open(method, path, body string, read func(*http.Response) error) {
	v.t.Helper()
	ctx, cancel := context.WithTimeout(v.t.Context(), patience)
	defer cancel()
	request, err := http.NewRequestWithContext(ctx, method, v.address+path+v.query, strings.NewReader(body))
	if err != nil {
		v.t.Fatal(err)
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		v.t.Fatal(err)
	}
	defer response.Body.Close()
	if err := read(response); err != nil {
		v.t.Fatalf("%s %s: %v", method, path, err)
	}
}

// expect makes a request that must get this status, and gives the answer's body.
func (v visitor) expect(status int, method, path, body string) (answer string) {
	v.t.Helper()
	v.open(method, path, body, func(response *http.Response) error {
		data, err := io.ReadAll(response.Body)
		if answer = string(data); response.StatusCode != status {
			return fmt.Errorf("status %d, want %d: %s", response.StatusCode, status, answer)
		}
		return err
	})
	return answer
}

func (v visitor) dial(header http.Header) (*websocket.Conn, error) {
	socket, response, err := websocket.DefaultDialer.Dial("ws"+strings.TrimPrefix(v.address, "http")+"/views"+v.query, header)
	if response != nil {
		response.Body.Close()
	}
	return socket, err
}

// until follows the stream to the first view that is wanted.
func (v visitor) until(wanted func(view) bool) view {
	v.t.Helper()
	socket, err := v.dial(nil)
	if err != nil {
		v.t.Fatal(err)
	}
	defer socket.Close()
	for err = socket.SetReadDeadline(time.Now().Add(patience)); err == nil; {
		var next view
		if err = socket.ReadJSON(&next); err == nil && wanted(next) {
			return next
		}
	}
	v.t.Fatal(err)
	return view{}
}

func (v visitor) moveClock(minutes int) {
	v.t.Helper()
	v.query = fmt.Sprint("?minutes=", minutes)
	v.expect(http.StatusNoContent, http.MethodPost, "/clock", "")
}

func (v visitor) view() view {
	v.t.Helper()
	return v.until(func(view) bool { return true })
}

// command gives the message that answers a command.
func (v visitor) command(line string) message {
	v.t.Helper()
	v.expect(http.StatusOK, http.MethodPost, "/actions", fmt.Sprintf(`{"kind":"command","text":%q}`, line))
	messages := v.until(func(seen view) bool { return !seen.Messages[len(seen.Messages)-1].Loading }).Messages
	return messages[len(messages)-1]
}

func TestRoutes(t *testing.T) {
	t.Parallel()
	address, _ := start(t)

	t.Run("a private board and its picture are one player's", func(t *testing.T) {
		one, two := visit(t, address, "1", "server"), visit(t, address, "2", "server")
		board := one.command("/minesweeper level:expert private:true")
		if !board.Private || len(board.Files) != 1 || !strings.HasPrefix(board.Files[0].AltText, "30x16/99") {
			t.Fatalf("the board is %+v", board)
		}
		path := fmt.Sprintf("/messages/%s/files/%s", board.ID, board.Files[0].ID)
		if _, err := png.Decode(strings.NewReader(one.expect(http.StatusOK, http.MethodGet, path, ""))); err != nil {
			t.Error(err)
		}
		isBoard := func(m message) bool { return m.ID == board.ID }
		if slices.ContainsFunc(two.view().Messages, isBoard) {
			t.Error("Player 2 sees the private board")
		}
		two.expect(http.StatusNotFound, http.MethodGet, path, "")
		two.expect(http.StatusBadRequest, http.MethodDelete, "/messages/"+board.ID.String(), "")
		one.expect(http.StatusNoContent, http.MethodDelete, "/messages/"+board.ID.String(), "")
		if slices.ContainsFunc(one.view().Messages, isBoard) {
			t.Error("the dismissed board is still there")
		}
	})

	t.Run("a public board is seen by both, and stays", func(t *testing.T) {
		one, two := visit(t, address, "1", "server"), visit(t, address, "2", "server")
		board := one.command("/minesweeper level:mini")
		one.expect(http.StatusBadRequest, http.MethodDelete, "/messages/"+board.ID.String(), "")
		if !slices.ContainsFunc(two.view().Messages, func(m message) bool { return m.ID == board.ID }) {
			t.Error("Player 2 does not see the board")
		}
	})

	t.Run("a plain message in the DM is a move", func(t *testing.T) {
		two := visit(t, address, "2", "dm")
		two.command("/minesweeper level:expert board:classic")
		two.expect(http.StatusOK, http.MethodPost, "/actions", `{"kind":"say","text":"c4"}`)
		two.until(func(seen view) bool {
			last := seen.Messages[len(seen.Messages)-1]
			return len(last.Files) == 1 && strings.Contains(last.Files[0].AltText, "C4")
		})
		if seen := visit(t, address, "1", "dm").view().Messages; len(seen) > 0 {
			t.Errorf("Player 1's DM holds %+v", seen)
		}
	})

	t.Run("a press that an edit overtook reaches the bot only if its ID stayed", func(t *testing.T) {
		four := visit(t, address, "4", "daily")
		board := four.command("/minesweeper level:mini")
		press := `{"kind":"click","message":"%s","edits":%d,"custom_id":%q}`
		stayed := board.Components[1].Components[0].CustomID
		four.expect(http.StatusBadRequest, http.MethodPost, "/actions", fmt.Sprintf(press, board.ID, board.Edits-1, "no longer offered"))
		four.expect(http.StatusOK, http.MethodPost, "/actions", fmt.Sprintf(press, board.ID, board.Edits-1, stayed))
	})

	t.Run("another site's page cannot watch", func(t *testing.T) {
		if socket, err := visit(t, address, "1", "dm").dial(http.Header{"Origin": {"http://other.test"}}); err == nil {
			socket.Close()
			t.Error("the socket opened")
		}
	})

	t.Run("bad requests are told why", func(t *testing.T) {
		one := visit(t, address, "1", "server")
		for body, want := range map[string]string{
			`{`:                                 "read the action",
			`{"kind":"dance"}`:                  "kind is",
			`{"kind":"command","text":"/nope"}`: `{"reason":"noCommand","details":["nope"]}`,
			`{"kind":"click","message":"1"}`:    `"gone"`,
			`{"kind":"submit"}`:                 `"noForm"`,
			`{"kind":"say","text":" "}`:         "a message holds",
			`{"text":"` + strings.Repeat("a", mostActionBytes): "too large",
		} {
			if answer := one.expect(http.StatusBadRequest, http.MethodPost, "/actions", body); !strings.Contains(answer, want) {
				t.Errorf("%.60s was told %q, want %q", body, answer, want)
			}
		}
		for _, minutes := range []string{"", "0", "-5", "soon", "999999999999"} {
			if answer := (visitor{t, address, "?minutes=" + minutes}).expect(http.StatusBadRequest, http.MethodPost, "/clock", ""); !strings.Contains(answer, "minutes is") {
				t.Errorf("a jump of %q minutes was told %q", minutes, answer)
			}
		}
		for want, lost := range map[string]visitor{
			"player is":   visit(t, address, "5", "server"),
			"channel is":  visit(t, address, "1", "attic"),
			"language is": {t, address, "?player=1&channel=dm"},
		} {
			if answer := lost.expect(http.StatusBadRequest, http.MethodGet, "/views", ""); !strings.Contains(answer, want) {
				t.Errorf("%s was told %q, want %q", lost.query, answer, want)
			}
		}
	})
}
