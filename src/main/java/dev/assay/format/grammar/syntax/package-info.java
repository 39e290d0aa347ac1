/** The parser that ANTLR generates from Checktestdata.g4. */
package dev.assay.format.grammar.syntax;
