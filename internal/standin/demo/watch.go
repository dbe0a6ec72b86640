package demo

import (
	"bytes"
	"context"
	"encoding/json"
	"net/http"

	"github.com/gorilla/websocket"
)

// streamViews sends the seat's view, now and whenever it changes. It uses a
// WebSocket because a browser allows a site only six plain connections, which
// six open windows would use up.
func (w *world) streamViews(out http.ResponseWriter, r *http.Request, s seat) error {
	// The upgrader turns away other sites' pages, and answers its own errors.
	if socket, err := new(websocket.Upgrader).Upgrade(out, r, nil); err == nil {
		w.sendViews(r.Context(), socket, s)
	}
	return nil
}

func (w *world) sendViews(ctx context.Context, socket *websocket.Conn, s seat) {
	ctx, hangUp := context.WithCancel(ctx)
	defer hangUp()
	context.AfterFunc(ctx, func() { _ = socket.Close() })
	go func() {
		_, _, _ = socket.NextReader() // The page sends nothing, so this waits for it to leave.
		hangUp()
	}()
	var sent []byte
	for {
		changed := w.sim.Changed()
		current, err := json.Marshal(w.view(s))
		if err == nil && !bytes.Equal(current, sent) {
			err = socket.WriteMessage(websocket.TextMessage, current)
			sent = current
		}
		if err != nil {
			return
		}
		select {
		case <-changed:
		case <-ctx.Done():
			return
		}
	}
}
