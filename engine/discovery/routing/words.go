package routing

import (
	"fmt"
	"strconv"
	"strings"
)

// FormatEntry writes a table entry for people.
func FormatEntry(entry int32) string {
	if entry == Infinity {
		return "∞"
	}
	return strconv.Itoa(int(entry))
}

// String quotes a message for people.
func (m Message) String() string {
	var parts []string
	if m.Type > 0 && m.Entry > 0 {
		parts = append(parts, fmt.Sprintf("my entry for type %d is %s", m.Type, FormatEntry(m.Entry)))
	}
	if m.Data != nil {
		parts = append(parts, fmt.Sprintf("%.200s", fmt.Sprint(m.Data)))
	}
	return "“" + strings.Join(parts, "; ") + "”"
}
