from campaigns.doors.endpoints import noun

from . import services
from .models import Claim
from .serializers import ClaimSerializer

urlpatterns = noun("claims/", Claim, ClaimSerializer, add=services.stake)
