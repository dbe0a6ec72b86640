package web

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strings"

	"github.com/gorilla/websocket"
)

// The ways in which Reach can fail once something has answered.
var (
	ErrOtherPage   = errors.New("something other than the tap board answers")
	ErrOtherOrigin = errors.New("the tap board answers, but believes that it has another address")
	ErrNoSocket    = errors.New("the page loads, but its WebSocket does not get through")
)

// Reach visits the server's public address as a browser would: first the page, then its socket.
func (s *Server) Reach(ctx context.Context) error {
	request, err := http.NewRequestWithContext(ctx, http.MethodHead, s.url.String()+"/", nil)
	if err != nil {
		return err
	}
	page, err := http.DefaultClient.Do(request)
	if err != nil {
		return err
	}
	page.Body.Close()
	if page.StatusCode != http.StatusOK || page.Header.Get(markHeader) == "" {
		return fmt.Errorf("%w (%s)", ErrOtherPage, page.Status)
	}
	address := "ws" + strings.TrimPrefix(s.url.String(), "http") + "/socket"
	conn, answer, err := websocket.DefaultDialer.DialContext(ctx, address, http.Header{"Origin": {s.origin(request)}})
	if answer != nil {
		defer answer.Body.Close()
	}
	switch {
	case err == nil:
		return conn.Close()
	case answer == nil:
		return fmt.Errorf("%w (%w)", ErrNoSocket, err)
	case answer.StatusCode == http.StatusForbidden && answer.Header.Get(markHeader) != "":
		return ErrOtherOrigin
	}
	return fmt.Errorf("%w (%s)", ErrNoSocket, answer.Status)
}

// CheckSecret asks Discord whether it takes the client secret. A refusal is ErrClientSecret.
func (s *Server) CheckSecret(ctx context.Context) error {
	_, err := s.discord.grant(ctx, url.Values{"grant_type": {"client_credentials"}, "scope": {"identify"}})
	return err
}
