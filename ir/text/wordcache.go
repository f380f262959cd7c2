package text

// wordCache remembers what recent words meant, and may forget any. Every op
// has a name and some types, for which a map would cost a tenth of reading it.
type wordCache[T any] struct{ entries *[256]wordEntry[T] }

type wordEntry[T any] struct {
	word    string
	meaning T
}

func placeOf(word string) (place uint8) {
	for _, c := range []byte(word[max(len(word)-6, 0):]) {
		place = place*37 + c
	}
	return place
}

func (c *wordCache[T]) find(word string) (meaning T) {
	if c.entries != nil {
		if entry := &c.entries[placeOf(word)]; entry.word == word {
			return entry.meaning
		}
	}
	return meaning
}

func (c *wordCache[T]) add(word string, meaning T) {
	if c.entries == nil {
		c.entries = new([256]wordEntry[T])
	}
	c.entries[placeOf(word)] = wordEntry[T]{word, meaning}
}
