package formats

import "strings"

// dotScanner splits Graphviz's DOT into words, strings and signs.
type dotScanner struct {
	scanner
	token string // "" at the end
}

// next returns the present token, and moves past any space and comments to the following one.
func (s *dotScanner) next() (token string) {
	token, s.token = s.token, s.scan(dotToken)
	return token
}

// take moves past the token if it is this sign or keyword.
func (s *dotScanner) take(token string) bool {
	found := strings.EqualFold(s.token, token)
	if found {
		s.next()
	}
	return found
}

// toGraph moves past "graph NAME {" or "digraph NAME {", if that comes soon.
func (s *dotScanner) toGraph() (directed, found bool) {
	for range sampleLines {
		directed = s.take("digraph")
		if !directed && !s.take("graph") {
			s.next()
			continue
		}
		if s.token != "{" {
			s.next()
		}
		if s.take("{") {
			return directed, true
		}
	}
	return false, false
}

const dotSigns = "{}[];:=,+"

func dotToken(text string) (length int, skip bool) {
	switch c, pair := text[0], text[:min(2, len(text))]; {
	case c <= ' ':
		return 1, true
	case c == '#' || pair == "//":
		return indexOrEnd(text, "\n"), true
	case pair == "/*":
		comment, _, _ := strings.Cut(text[2:], "*/")
		return len(comment) + 4, true
	case pair == "--" || pair == "->":
		return 2, false
	case c == '"' || c == '<':
		return dotStringLength(text), false
	case strings.IndexByte(dotSigns, c) >= 0:
		return 1, false
	}
	return dotWordLength(text), false
}

// dotWordLength keeps a hyphen within its word, so that r-1 can be refused and is not read as r and -1.
func dotWordLength(text string) int {
	for i := 1; i < len(text); i++ {
		if text[i] <= ' ' || strings.IndexByte(dotSigns+`#/"<`, text[i]) >= 0 || strings.HasPrefix(text[i:], "--") || strings.HasPrefix(text[i:], "->") {
			return i
		}
	}
	return len(text)
}

func dotStringLength(text string) int {
	quoted, open := text[0] == '"', 1
	i := 1
	for ; i < len(text) && open > 0; i++ {
		switch c := text[i]; {
		case quoted && c == '\\':
			i++
		case quoted && c == '"', !quoted && c == '>':
			open--
		case !quoted && c == '<':
			open++
		}
	}
	return i
}
