package discordsim

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"mime"
	"mime/multipart"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"unicode/utf8"
)

const (
	mostFileBytes    = 10 << 20
	mostRequestBytes = 25 << 20
)

type body struct {
	payload []byte
	uploads []upload
	form    url.Values
}

// upload is the part files[index] of a multipart request.
type upload struct {
	index string
	File
}

// readBody reports arrived as false if the client hung up part way.
func (c *call) readBody(light bool) (refused *refusal, arrived bool) {
	if c.Method == http.MethodGet || c.Method == http.MethodDelete || c.route == AddMemberRole && c.ContentLength == 0 {
		return nil, true
	}
	data := bytes.NewBuffer(make([]byte, 0, min(max(c.ContentLength, 0), mostRequestBytes)+bytes.MinRead))
	if _, err := data.ReadFrom(io.LimitReader(c.Body, mostRequestBytes+1)); err != nil {
		return nil, false
	}
	kind, parameters, _ := mime.ParseMediaType(c.Header.Get("Content-Type"))
	switch {
	case data.Len() > mostRequestBytes:
		return refuse(RequestTooLarge, "the request is over %d bytes", mostRequestBytes), true
	case c.route == ExchangeCode:
		return c.body.readForm(kind, data.String()), true
	case kind == "application/json":
		c.body.payload = data.Bytes()
		return nil, true
	case kind == "multipart/form-data":
		return c.body.readParts(multipart.NewReader(data, parameters["boundary"]), light), true
	default:
		return invalid("", "the Content-Type is %q", kind), true
	}
}

func (b *body) readParts(parts *multipart.Reader, light bool) *refusal {
	for {
		part, err := parts.NextPart()
		if errors.Is(err, io.EOF) && b.payload != nil {
			return nil
		}
		if err != nil {
			return invalid("payload_json", "the multipart body is broken or lacks this part: %v", err)
		}
		name := part.FormName()
		var data bytes.Buffer
		var sink io.Writer = &data
		if light && name != "payload_json" {
			sink = io.Discard
		}
		size, err := io.Copy(sink, part)
		index := strings.TrimSuffix(strings.TrimPrefix(name, "files["), "]")
		switch {
		case err != nil:
			return invalid(name, "the part is broken: %v", err)
		case name == "payload_json":
			b.payload = data.Bytes()
		case name != "files["+index+"]" || part.FileName() == "":
			return invalid(name, "a part must be payload_json, or files[n] with a filename")
		case slices.ContainsFunc(b.uploads, func(u upload) bool { return u.index == index }):
			return invalid(name, "the part is sent twice")
		case size > mostFileBytes:
			return refuse(FileTooLarge, "%s is over %d bytes", name, mostFileBytes)
		case size == 0:
			return invalid(name, "the file is empty")
		default:
			b.uploads = append(b.uploads, upload{index, File{Name: part.FileName(), Size: int(size), Data: data.Bytes()}})
		}
	}
}

// decode refuses unknown keys. Discord ignores them, which is how a misspelt one goes unnoticed.
func decode[T any](data []byte, into *T) *refusal {
	err := decodeStrictly(data, into)
	if _, broken := errors.AsType[*json.SyntaxError](err); broken || errors.Is(err, io.EOF) ||
		errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, errTrailing) || !utf8.Valid(data) {
		return refuse(InvalidJSON, "the body is not valid JSON")
	}
	if err != nil {
		return invalid("", "%v", err)
	}
	return nil
}

var errTrailing = errors.New("text follows the JSON value")

func decodeStrictly[T any](data []byte, into *T) error {
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(into); err != nil {
		return err
	}
	if len(bytes.TrimSpace(data[decoder.InputOffset():])) > 0 {
		return errTrailing
	}
	return nil
}

// optional tells a key that is absent, which keeps the old value, from one that is null.
type optional[T any] struct {
	value T
	given bool
}

func (o *optional[T]) UnmarshalJSON(data []byte) error {
	o.given = true
	return decodeStrictly(data, &o.value)
}

func (o optional[T]) or(old T) T {
	if o.given {
		return o.value
	}
	return old
}

func pathKeys(path string) []string {
	return strings.FieldsFunc(path, func(r rune) bool { return r == '.' })
}
