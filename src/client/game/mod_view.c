#include "client/game/mod_view.h"

bool mod_view_receive_dialog(ModView *view, const DialogMessage *message, Error *error) {
    return (void)view, (void)message, (void)error, true;
}
