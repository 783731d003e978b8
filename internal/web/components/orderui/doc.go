// Package orderui shows orders, to their buyer and to the operator.
package orderui
