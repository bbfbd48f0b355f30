package scenario

import (
	"bytes"
	"compress/zlib"
	"encoding/base64"
	"errors"
	"fmt"
	"io"
	"net/url"
	"strconv"
	"strings"
	"sync"
	"unicode"

	"github.com/goccy/go-json"

	"gridhop/engine/model"
	"gridhop/engine/setting"
)

// maxLinkLength is the longest link that we make. Chromium refuses addresses over 2 MB, and Firefox over 1 MB.
const maxLinkLength = 1_000_000

// errTooLargeForLink is the refusal of a scenario that has to be shared as a file.
var errTooLargeForLink = errors.New("this is too large for a link; share it as a file")

// Fragment returns the part of a link after "#": "s=" and the packed scenario, with every default spelt out.
func Fragment(s model.Scenario, limits model.Limits) (string, error) {
	resolved, err := s.Resolve(limits)
	if err != nil {
		return "", err
	}
	return FragmentOfResolved(resolved, limits)
}

// FragmentOfResolved is Fragment for a scenario that Resolve has returned. It runs no program.
func FragmentOfResolved(resolved model.Scenario, limits model.Limits) (string, error) {
	packed, err := Pack(struct {
		model.Stamp
		Scenario model.Scenario `json:"scenario"`
	}{model.Current(), resolved}, limits)
	return "s=" + packed, err
}

// ParseLink opens the scenario of a link, or of its fragment alone.
func ParseLink(link string, limits model.Limits) (Opened, error) {
	fields := LinkFields(link)
	switch {
	case fields.Has("s"):
		data, err := Unpack(fields.Get("s"), limits)
		if err != nil {
			return Opened{}, err
		}
		return Parse(data, limits)
	case fields.Has("preset"):
		s, err := OpenPreset(fields.Get("preset"))
		return Opened{Scenario: s}, err
	case fields.Has("sweep"):
		return Opened{}, errSweep
	case fields.Has("challenge"):
		return Opened{}, errors.New("this is a link to a challenge, with no solution in it; the page's Hand in button gives a link that has one")
	case fields.Has("lesson"):
		return Opened{}, errors.New("this is a link to a lesson, not to one scenario; open it in the page")
	}
	return Opened{}, errors.New("the link holds no scenario: it has neither #s= nor #preset=, so it may be cut off")
}

// LinkFields returns the fields of a link's fragment. It drops the spaces and line breaks that mail adds.
func LinkFields(link string) url.Values {
	fields, _ := url.ParseQuery(strings.Join(strings.Fields(link[strings.IndexByte(link, '#')+1:]), "")) // a bad field is left out
	return fields
}

// The page makes a link at every change, and a new compressor takes a megabyte.
var compressors = sync.Pool{New: func() any { return zlib.NewWriter(nil) }}

// Pack writes a document for a link: the format's version, a dot, then its JSON in zlib and base64url.
func Pack(document any, limits model.Limits) (string, error) {
	data, err := json.Marshal(document)
	if err != nil {
		return "", err
	}
	if len(data) > limits.OrNative().LinkBytes {
		return "", errTooLargeForLink
	}
	var zipped bytes.Buffer
	writer := compressors.Get().(*zlib.Writer)
	defer compressors.Put(writer)
	writer.Reset(&zipped)
	_, err = writer.Write(data)
	if err = errors.Join(err, writer.Close()); err != nil {
		return "", err
	}
	packed := strconv.Itoa(model.Version) + "." + base64.RawURLEncoding.EncodeToString(zipped.Bytes())
	if len(packed) > maxLinkLength {
		return "", errTooLargeForLink
	}
	return packed, nil
}

// IsPacked tells what Pack wrote from the name of something built in, which starts with a letter.
func IsPacked(field string) bool { return strings.IndexFunc(field, unicode.IsDigit) == 0 }

// Unpack returns the JSON that Pack wrote. Zlib's checksum is what reveals a damaged link.
func Unpack(packed string, limits model.Limits) ([]byte, error) {
	damaged := errors.New("the link is cut off or damaged; ask for the whole link again")
	version, text, found := strings.Cut(packed, ".")
	if err := checkVersion(version); err != nil {
		return nil, setting.Within("link", err)
	}
	if number, _ := strconv.Atoi(version); !found || number < 1 {
		return nil, damaged
	}
	zipped, err := base64.RawURLEncoding.DecodeString(text)
	if err != nil {
		return nil, damaged
	}
	reader, err := zlib.NewReader(bytes.NewReader(zipped))
	if err != nil {
		return nil, damaged
	}
	limit := limits.OrNative().LinkBytes
	data, err := io.ReadAll(io.LimitReader(reader, int64(limit)+1))
	switch {
	case err != nil:
		return nil, damaged
	case len(data) > limit:
		return nil, fmt.Errorf("the link unpacks to more than the limit of %d bytes", limit)
	}
	return data, nil
}
