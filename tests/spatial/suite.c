// Lists the test cases of this folder.
#include "suite.h"

void add_tests(Suite *suite) {
    add_cast_tests(suite);
    add_collider_tests(suite);
    add_contact_tests(suite);
    add_cursor_tests(suite);
    add_index_tests(suite);
    add_move_tests(suite);
    add_picking_tests(suite);
    add_trigger_tests(suite);
}
