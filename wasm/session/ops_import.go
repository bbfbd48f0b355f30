//go:build !lean

package session

import (
	"errors"
	"strings"

	"gridhop/engine/formats"
	"gridhop/engine/model"
)

// Upload is a file that the user chose, with what they have said of it. Its bytes are in the request's data.
type Upload struct {
	Name     string            `json:"name"`
	Size     int               `json:"size"`
	Role     formats.Role      `json:"role,omitempty"`
	Columns  map[string]string `json:"columns,omitempty"`
	NoHeader bool              `json:"noHeader,omitempty"`
}

func (u Upload) file(data []byte) formats.File {
	hasHeader := u.Columns != nil && !u.NoHeader // whoever chose the columns was asked about that too
	return formats.File{Name: u.Name, Data: data, Role: u.Role, Columns: u.Columns, NoHeader: u.NoHeader, HasHeader: hasHeader, Dropped: true}
}

// Doubt is what to ask about a table, with the answers that each role allows. Without a cause, the table needs no answer.
type Doubt struct {
	formats.Question
	Meanings map[formats.Role][]formats.Meaning `json:"meanings"`
}

// examineFile answers null if there are no columns to choose. Whatever else is wrong with the file, importFiles will say so.
func examineFile(_ *Session, u Upload, r Request) (Reply[*Doubt], error) {
	question := formats.Ask(u.file(r.Data), limits)
	if question == nil {
		return answer[*Doubt](nil, nil)
	}
	doubt := &Doubt{*question, map[formats.Role][]formats.Meaning{}}
	for role := range question.Known {
		doubt.Meanings[role] = formats.Meanings(role)
	}
	return answer(doubt, nil)
}

// Imported is an Update with a message for each file, which is empty if it was not read, and one for all of those.
type Imported struct {
	Update
	Messages []string `json:"messages"`
	Refusal  string   `json:"refusal"`
}

// importFiles reads files, whose bytes follow each other in the request's data, into the open scenario or in its place.
func (s *Session) importFiles(a struct{ Files []Upload }, r Request) (Reply[Imported], error) {
	files, rest := make([]formats.File, len(a.Files)), r.Data
	for i, upload := range a.Files {
		size := min(max(upload.Size, 0), len(rest))
		files[i], rest = upload.file(rest[:size]), rest[size:]
	}
	next, outcomes := formats.ImportAll(s.scenario, files, limits)
	var refusals []string
	for _, outcome := range outcomes {
		if outcome.Err != nil {
			refusals = append(refusals, outcome.Err.Error()+".")
		}
	}
	imported := Imported{Messages: []string{}, Refusal: strings.Join(refusals, " ")}
	if len(refusals) == len(files) {
		return Reply[Imported]{}, errors.New(imported.Refusal)
	}
	reply, err := s.opened(nil, s.load(next, View{Compare: s.view.Compare, Stopped: s.view.Stopped}, r.Pause))
	if err != nil {
		return Reply[Imported]{}, err
	}
	accounts := labelledAccounts(next)
	for _, outcome := range outcomes {
		lines := outcome.Lines(accounts)
		shown := min(len(lines), 2) // the page folds away all but a message's first line
		imported.Messages = append(imported.Messages, strings.Join(append([]string{strings.Join(lines[:shown], " ")}, lines[shown:]...), "\n"))
	}
	imported.Update = reply.Body
	return Reply[Imported]{imported, reply.Buffers}, nil
}

func (s *Session) listAccounts(none, Request) (Reply[[]formats.Account], error) {
	return answer(labelledAccounts(s.scenario), nil)
}

// labelledAccounts names settings as the page's controls do. The command keeps the paths, which --set takes.
func labelledAccounts(s model.Scenario) []formats.Account {
	var pairs []string
	for _, f := range labelledFields(s) {
		if !strings.Contains(f.path, ".") {
			continue // a word such as "seed" is no path
		}
		for _, after := range []string{" ", ",", "."} {
			pairs = append(pairs, " "+f.path+after, " "+f.Label+after)
		}
	}
	labels, accounts := strings.NewReplacer(pairs...), formats.Accounts(s, limits)
	for _, account := range accounts {
		for i, line := range account.Lines {
			account.Lines[i] = labels.Replace(line)
		}
	}
	return accounts
}

func (s *Session) exportGraphML(none, Request) (Reply[none], error) {
	return asFile(formats.GraphML(s.scenario, limits))
}
