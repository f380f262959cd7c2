// Package ub is the ub dialect: poison values, and code that is never reached.
package ub
