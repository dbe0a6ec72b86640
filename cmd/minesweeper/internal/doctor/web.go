package doctor

import (
	"context"
	"crypto/tls"
	"errors"
	"log/slog"
	"net"
	"strings"
	"sync"
	"time"

	"github.com/minesweeper/minesweeper/internal/play"
	"github.com/minesweeper/minesweeper/internal/web"
)

// TapBoard checks the tap board's port, the way to it through the reverse proxy, and the client secret.
func TapBoard(ctx context.Context, s Setup) []Finding {
	if s.WebAddr == "" {
		return found(OK, "tap board", `is off, so people play in messages alone; "minesweeper setup" can switch it on`)
	}
	const patience = 10 * time.Second
	var serving sync.WaitGroup
	defer serving.Wait()
	ctx, stop := context.WithTimeout(ctx, patience)
	defer stop()
	// A service with no clock signs nobody in, so it needs no database.
	games := play.New(nil, play.Config{})
	defer games.Close()
	server, err := web.New(games, web.Config{
		URL: s.WebURL, ClientSecret: s.ClientSecret, Token: s.Token, APIURL: s.APIURL, Log: slog.New(slog.DiscardHandler),
	})
	if err != nil {
		return found(Failure, "tap board", "%v", err)
	}
	findings := s.TryListening("tap board port", "MINESWEEPER_WEB_ADDR", s.WebAddr)
	if err := s.CheckWebLink(); err != nil {
		findings = append(findings, found(Warning, "tap board link", `MINESWEEPER_WEB_URL is doubtful: %v; use an IP address or a name such as raspberrypi.local, `+
			`or try this one with "minesweeper doctor --channel ID"`, err)...)
	}
	if s.ClientSecret != "" {
		findings = append(findings, checkSecret(ctx, server)...)
	}
	if !s.Running {
		// The page is served for a moment, so that the proxy has something to reach.
		listener, err := net.Listen("tcp", s.WebAddr)
		if err != nil {
			return findings
		}
		serving.Go(func() { _ = server.Serve(ctx, listener) }) // a failure shows as a page that cannot be reached
	}
	return append(findings, judgeReach(s, server.Reach(ctx))...)
}

// judgeReach only warns, since play in messages works regardless, and some networks cannot reach their own public address.
func judgeReach(s Setup, err error) []Finding {
	const subject = "tap board"
	_, badCertificate := errors.AsType[*tls.CertificateVerificationError](err)
	switch {
	case err == nil && strings.HasPrefix(s.WebURL, "http:"):
		return found(Warning, subject, "%s works, but without TLS anyone on the way can read players' sign-ins; put it behind a reverse proxy, as docs/hosting.md shows", s.WebURL)
	case err == nil && s.BehindFunnel():
		return found(OK, subject, "%s answers, but inside your tailnet it can without Funnel; open it on a phone, on mobile data and with Tailscale off", s.WebURL)
	case err == nil:
		return found(OK, subject, "the page, its scripts and its WebSocket answer at %s", s.WebURL)
	case badCertificate:
		return found(Warning, subject, "%v; give the reverse proxy a certificate that browsers trust", err)
	case errors.Is(err, web.ErrOtherPage):
		return found(Warning, subject, "at %s, %v; point the reverse proxy at %s", s.WebURL, err, s.WebAddr)
	case errors.Is(err, web.ErrNoScript):
		return found(Warning, subject, "%v; have the reverse proxy pass on .js and .css files too, as nginx does with \"location ^~\"", err)
	case errors.Is(err, web.ErrNoSocket):
		return found(Warning, subject, "%v; have the reverse proxy pass on the Upgrade and Connection headers", err)
	case errors.Is(err, web.ErrOtherOrigin):
		return found(Warning, subject, "%v; restart the bot with this MINESWEEPER_WEB_URL, and have the reverse proxy leave the Origin header alone", err)
	}
	return found(Warning, subject, "this machine cannot reach it: %v; check MINESWEEPER_WEB_URL, its DNS record, and that the reverse proxy is running", err)
}

func checkSecret(ctx context.Context, server *web.Server) []Finding {
	const subject = "client secret"
	switch err := server.CheckSecret(ctx); {
	case errors.Is(err, web.ErrClientSecret):
		return found(Failure, subject, "%v; reset it on the portal's OAuth2 page and paste it again, or remove the setting", err)
	case err != nil:
		return found(Warning, subject, "could not be checked: %v; mend the lines about Discord first", err)
	}
	return found(OK, subject, "Discord accepts it")
}
