package discord

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"slices"
	"strings"
)

// Attachment is a file that Discord holds.
type Attachment struct {
	AltText     string `json:"description"`
	ContentType string `json:"content_type"`
	Size        int    `json:"size"`
	// URL is signed, and lets anyone read the file for a while, so it is never logged.
	URL string `json:"url"`
}

// IsImage goes by Discord's word for the file's type.
func (a Attachment) IsImage() bool { return strings.HasPrefix(a.ContentType, "image/") }

var (
	// ErrTooLarge is a file that is over the caller's limit.
	ErrTooLarge = errors.New("the file is too large")

	errForeignHost = errors.New("the address is not on one of Discord's attachment hosts")
	errRedirects   = errors.New("too many redirects")
)

var attachmentHosts = []string{"cdn.discordapp.com", "media.discordapp.net"}

// Download gives a file of at most so many bytes. It sends no token, and asks no host but
// Discord's attachment hosts and the API's own, even if redirected.
func (c *Client) Download(ctx context.Context, file Attachment, most int) ([]byte, error) {
	if file.Size > most {
		return nil, ErrTooLarge
	}
	defer c.hangUpIfIdle()
	data, err := c.download(ctx, file.URL, most)
	if quoted, ok := errors.AsType[*url.Error](err); ok {
		err = quoted.Err // without the address
	}
	if err != nil {
		return nil, fmt.Errorf("download a file: %w", err)
	}
	return data, nil
}

func (c *Client) download(ctx context.Context, address string, most int) ([]byte, error) {
	call, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err == nil {
		err = c.checkDownload(call, nil)
	}
	if err != nil {
		return nil, err
	}
	call.Header.Set("User-Agent", userAgent)
	client := http.Client{Transport: c.transport, CheckRedirect: c.checkDownload, Timeout: c.timing.download}
	response, err := client.Do(call)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return nil, fmt.Errorf("status %d", response.StatusCode)
	}
	data, err := io.ReadAll(io.LimitReader(response.Body, int64(most)+1))
	if len(data) > most {
		return nil, ErrTooLarge
	}
	return data, err
}

func (c *Client) checkDownload(call *http.Request, earlier []*http.Request) error {
	const mostRedirects = 3
	to := call.URL
	onAPIHost := strings.HasPrefix(c.base, to.Scheme+"://"+to.Host+"/")
	onAttachmentHost := to.Scheme == "https" && slices.Contains(attachmentHosts, to.Host)
	switch {
	case !onAPIHost && !onAttachmentHost:
		return errForeignHost
	case len(earlier) > mostRedirects:
		return errRedirects
	}
	return nil
}
