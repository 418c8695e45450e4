/** @file
 *  What befalls the servers and the database while the travellers are under way. Faults are dealt from a
 *  shuffled deck with one of each kind, a few trips apart, and now and then one on top of another.
 */
#pragma once

#include "integration/trips/travellers.h"

enum { FAULT_KINDS = 10 };

typedef enum FaultStage {
    FAULT_NONE,
    FAULT_PREPARING,
    FAULT_READY,
    FAULT_ARMED,
    FAULT_LASTING,
    FAULT_ENDING,
    FAULT_MENDING
} FaultStage;

typedef struct Fault {
    FaultStage stage;
    const struct FaultKind *kind;
    Realm *realm; /**< NULL for the database. */
    Node *victim;
    double since, seconds;      /**< Of this stage. */
    bool was_replaced;          /**< Another process served the world when the victim woke. */
    int rejections, departures; /**< In the victim's log when it woke. */
} Fault;

typedef struct Faults {
    Random random;
    Database *database;
    Travellers *travellers;
    Fault active[REALMS + 1]; /**< The last is the database's. */
    int deck[FAULT_KINDS], shuffles, dealt;
    int next_realm, trips_between, due_at_trip;
    bool next_overlaps;
    int counts[FAULT_KINDS], overlaps, woken_without_lease;
} Faults;

/** Moves on the faults that have begun, and with `deals` begins the next when it is due. */
void faults_poll(Faults *faults, bool deals);

/** Whether any has begun and is not yet mended. */
bool faults_are_active(const Faults *faults);

/** Prints how many there were of each kind. */
void faults_print(const Faults *faults);
