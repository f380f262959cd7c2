// Package middle tests the general passes together, in one binary since each needs all dialects.
package middle
