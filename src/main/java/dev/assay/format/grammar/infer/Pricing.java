package dev.assay.format.grammar.infer;

import java.util.ArrayList;
import java.util.List;

/** Gives the lines of a part their shapes, and says how unusual the part is. */
final class Pricing {
  private static final int LINE = 10;
  private static final int LOOP = 2;
  private static final int BLOCK = 5;
  private static final int SENTINEL = 18;
  private static final int UNCOUNTED = 50;

  /** Such lines fit any file, so nearly any other account of them is better. */
  private static final int UNCOUNTED_AND_FREE = 200;

  private final Trial trial;
  private final boolean provisional;
  final List<Shape> shapes;
  Scope scope;
  int cost;
  long steps;

  /** A provisional part lies in a loop of which only the first round was tried. */
  Pricing(Trial trial, Scope scope, List<Shape> shapes, boolean provisional) {
    this.trial = trial;
    this.scope = scope;
    this.shapes = new ArrayList<>(shapes);
    this.provisional = provisional;
  }

  /** Prices the part, unless it makes no sense. */
  boolean add(Part part) {
    return add(part, provisional);
  }

  private boolean add(Part part, boolean inLoop) {
    if (part instanceof Part.Line line) {
      return addLine(line.slot(), inLoop);
    }
    Part.Loop loop = (Part.Loop) part;
    if (loop.extent() instanceof Part.Counted counted && !scope.offers(counted.count())) {
      return false;
    }
    Scope outer = scope;
    int head = shapes.size();
    cost += ofLoop(loop.extent(), loop.isOfOneLine(), scope);
    scope = within(loop.extent(), scope);
    int before = cost;
    for (Part inner : loop.body()) {
      if (!add(inner, !(loop.extent() instanceof Part.Sentinel))) {
        return false;
      }
    }
    if (loop.extent() instanceof Part.Until && cost - before > ShapeFitter.FREE) {
      cost += UNCOUNTED_AND_FREE;
    }
    scope = outer.after(scope);
    return !(loop.extent() instanceof Part.Sentinel) || canBeSentinel(loop, shapes.get(head));
  }

  private static boolean canBeSentinel(Part.Loop loop, Shape head) {
    return loop.body().get(0) instanceof Part.Line && !head.equals(new Shape.Row(0, null));
  }

  private boolean addLine(int slot, boolean inLoop) {
    List<Span> spans = trial.spans(slot);
    if (spans.isEmpty()) {
      shapes.add(new Shape.Text());
      cost += 2 * LINE;
      return provisional;
    }
    ShapeFitter fitter = new ShapeFitter(slot, spans, scope, inLoop);
    ShapeFitter.Fitted fit = fitter.fit();
    steps += fitter.steps();
    shapes.add(fit.shape());
    cost += LINE + fit.cost();
    scope = scope.with(fit.integers());
    if (fit.shape() instanceof Shape.Row row && row.tail() != null && row.tail().count() != null) {
      scope = scope.using(row.tail().count());
    }
    return true;
  }

  static Scope within(Part.Extent extent, Scope scope) {
    return extent instanceof Part.Counted counted ? scope.using(counted.count()) : scope;
  }

  /** What a loop costs without its body. */
  static int ofLoop(Part.Extent extent, boolean ofOneLine, Scope scope) {
    // A lone number at the top of a file often counts cases.
    int loop = ofOneLine || scope.fields().size() == 1 ? LOOP : BLOCK;
    if (extent instanceof Part.Counted counted) {
      return loop + scope.cost(counted.count());
    }
    return loop + (extent instanceof Part.Sentinel ? SENTINEL : UNCOUNTED);
  }
}
