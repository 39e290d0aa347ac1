package dev.assay.store;

import java.sql.PreparedStatement;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.JdbcTemplate;

/** The values of one row, each under the name of its column. */
final class Row {
  private final List<String> columns = new ArrayList<>();
  private final List<@Nullable Object> values = new ArrayList<>();

  Row with(String column, @Nullable Object value) {
    columns.add(column);
    values.add(value instanceof Enum<?> constant ? constant.name() : value);
    return this;
  }

  /** Writes rows of the same columns by {@code INSERT} or {@code MERGE}. */
  static void writeAll(JdbcTemplate jdbc, String verb, String table, List<Row> rows) {
    if (rows.isEmpty()) {
      return;
    }
    List<String> names = rows.get(0).columns;
    String places = "?" + ", ?".repeat(names.size() - 1);
    String sql =
        verb + " INTO " + table + " (" + String.join(", ", names) + ") VALUES (" + places + ")";
    jdbc.execute(
        sql,
        (PreparedStatement statement) -> {
          for (Row row : rows) {
            for (int i = 0; i < names.size(); i++) {
              statement.setObject(i + 1, row.values.get(i));
            }
            statement.executeUpdate();
          }
          return rows;
        });
  }
}
