package web

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"regexp"
	"strings"

	"github.com/gorilla/websocket"
)

// The ways in which Reach can fail once something has answered.
var (
	ErrOtherPage   = errors.New("something other than the tap board answers")
	ErrOtherOrigin = errors.New("the tap board answers, but believes that it has another address")
	ErrNoScript    = errors.New("the page loads, but its scripts and styles do not, so it stays blank")
	ErrNoSocket    = errors.New("the page loads, but its WebSocket does not get through")
)

// Reach visits the server's public address as a browser would: the page, a script and a style that it names, and its socket.
func (s *Server) Reach(ctx context.Context) error {
	html, err := s.fetch(ctx, "", ErrOtherPage)
	if err != nil {
		return err
	}
	// The names come from the page, since the running bot may be of another release.
	for _, named := range []*regexp.Regexp{namedScript, namedStyle} {
		if _, err := s.fetch(ctx, string(named.Find(html)), ErrNoScript); err != nil {
			return err
		}
	}
	address := "ws" + strings.TrimPrefix(s.url.String(), "http") + "/socket"
	conn, answer, err := websocket.DefaultDialer.DialContext(ctx, address, http.Header{"Origin": {s.url.Scheme + "://" + s.url.Host}})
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

var namedScript, namedStyle = regexp.MustCompile(`\w+/js/[\w-]+\.js`), regexp.MustCompile(`\w+/css/[\w-]+\.css`)

// fetch gets one of the page's files. It gives notOurs if anything else answers.
func (s *Server) fetch(ctx context.Context, path string, notOurs error) ([]byte, error) {
	const mostBytes = 1 << 20
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, s.url.String()+"/"+path, nil)
	if err != nil {
		return nil, err
	}
	answer, err := http.DefaultClient.Do(request)
	if err != nil {
		return nil, err
	}
	defer answer.Body.Close()
	if answer.StatusCode != http.StatusOK || answer.Header.Get(markHeader) == "" {
		return nil, fmt.Errorf("%w (%s)", notOurs, answer.Status)
	}
	return io.ReadAll(io.LimitReader(answer.Body, mostBytes))
}

// CheckSecret asks Discord whether it takes the client secret. A refusal is ErrClientSecret.
func (s *Server) CheckSecret(ctx context.Context) error {
	_, err := s.discord.grant(ctx, url.Values{"grant_type": {"client_credentials"}, "scope": {"identify"}})
	return err
}
