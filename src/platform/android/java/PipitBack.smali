# See PipitActivity.java.

.class final Lpipit/PipitBack;
.super Ljava/lang/Object;
.implements Landroid/window/OnBackInvokedCallback;

.field private final activity:Lpipit/PipitActivity;

.method constructor <init>(Lpipit/PipitActivity;)V
    .registers 2
    invoke-direct {p0}, Ljava/lang/Object;-><init>()V
    iput-object p1, p0, Lpipit/PipitBack;->activity:Lpipit/PipitActivity;
    return-void
.end method

.method public onBackInvoked()V
    .registers 3
    iget-object v0, p0, Lpipit/PipitBack;->activity:Lpipit/PipitActivity;
    const/4 v1, 1
    invoke-virtual {v0, v1, v1}, Lpipit/PipitActivity;->forwardInt(II)V
    return-void
.end method
