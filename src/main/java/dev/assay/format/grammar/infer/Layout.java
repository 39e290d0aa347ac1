package dev.assay.format.grammar.infer;

import java.util.List;

/** The lines of an input, and the shape of each by its slot. */
record Layout(List<Part> parts, List<Shape> shapes) {
  /** It fits every file. */
  static final Layout FREE_LINES =
      new Layout(
          List.of(new Part.Loop(Part.Until.END, List.of(new Part.Line(0)))),
          List.of(new Shape.Text()));
}
