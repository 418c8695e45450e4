/** @file
 *  The release number that every program prints. The protocol and the world format have their own.
 */
#pragma once

#define HEWN_VERSION "0.1.0"
